#include "model/import/read-text.h"

#include "model/import/encoding-check.h"
#include "model/import/read-converted.h"
#include "model/import/reader-registry.h"
#include "model/parse/mapping/table-preview.h"
#include "model/parse/text/rank-prefix.h"
#include "model/parse/text/record.h"

/* Limits the amount of program output that may precede the first table. */
#define MAX_DETECTION_BYTES ((gsize) 16 << 20)
#define CHECKED_HEADER_CELLS 100
/* After this many lines, a line that differs from an undetected one only in its numbers is not probed. */
#define FULLY_PROBED_LINES 1000
#define PATTERN_CACHE_BITS 10

/* Checks only the first CHECKED_HEADER_CELLS cells, because a row with too many cells is marked as
 * malformed. */
static void
check_column_count (WgReadContext *context, WgSpan line)
{
  WgRow row;

  wg_row_split_auto (&row, line);
  if (row.n_cells == WG_MAX_COLUMNS
      && wg_line_is_header_candidate (wg_row_get_raw_cells (&row, 0, CHECKED_HEADER_CELLS)))
    wg_read_context_check_header (context, &row);
}

/* Text rarely contains NUL, so lines with NUL are weighted heavily to end detection early for binary files.
 */
static gsize
get_detection_cost (WgSpan line)
{
  return line.length + (memchr (line.text, '\0', line.length) != NULL ? MAX_DETECTION_BYTES / 16 : 64);
}

/* Returns TRUE if @cache has the hash of @line without its digits. Otherwise adds that hash. */
static gboolean
lookup_line_pattern (guint64 *cache, WgSpan line)
{
  guint64 hash = 1, *entry;

  for (gsize i = 0; i < line.length; i++)
    hash = (guchar) (line.text[i] - '0') <= 9 ? hash : hash * 257 + (guchar) line.text[i];
  entry = &cache[hash * WG_HASH_FACTOR >> (64 - PATTERN_CACHE_BITS)];
  if (*entry == hash)
    return TRUE;
  *entry = hash;
  return FALSE;
}

/* Probes lines until one has at least WG_CONFIDENCE_LOW, and leaves that line, or an empty one, in @probe.
 * Unless @rank_prefix is NULL, sets it and detects nothing if that line, or every line, has a rank prefix. */
static WgDetection
probe_lines (WgReadContext *context, WgProbe *probe, WgRankPrefix *rank_prefix)
{
  WgRankPrefix common_prefix = WG_RANK_PREFIX_NONE;
  guint64 pattern_cache[1 << PATTERN_CACHE_BITS] = { 0 };
  guint line_count = 0;

  for (gsize cost = 0;
       cost < MAX_DETECTION_BYTES && wg_line_reader_read_record (context->line_reader, &probe->line);
       cost += get_detection_cost (probe->line))
    {
      WgProbe unprefixed = *probe;
      WgRankPrefix prefix = rank_prefix != NULL ? wg_line_take_rank_prefix (&unprefixed.line, &(guint){ 0 })
                                                : WG_RANK_PREFIX_NONE;
      WgDetection detection;

      if (probe->line.length > WG_MAX_COLUMNS)
        check_column_count (context, probe->line);
      if (context->error != NULL)
        break;
      if (wg_span_trim (probe->line).length == 0)
        continue;
      common_prefix = line_count++ == 0 || prefix == common_prefix ? prefix : WG_RANK_PREFIX_NONE;
      if (line_count > FULLY_PROBED_LINES && lookup_line_pattern (pattern_cache, probe->line))
        continue;
      if (prefix != WG_RANK_PREFIX_NONE
          && wg_detect_format (WG_CONTAINER_TEXT, &unprefixed).confidence >= WG_CONFIDENCE_LOW)
        {
          common_prefix = prefix;
          break;
        }
      detection = wg_detect_format (WG_CONTAINER_TEXT, probe);
      if (detection.confidence >= WG_CONFIDENCE_LOW)
        return detection;
    }
  if (rank_prefix != NULL)
    *rank_prefix = common_prefix;
  probe->line = WG_EMPTY_SPAN;
  return (WgDetection){ NULL, WG_CONFIDENCE_NONE };
}

/* Sets @original_line_numbers if the lines are reordered by rank. */
static const WgReader *
detect_reader (WgReadContext *context, WgProbe probe, GArray **original_line_numbers)
{
  WgRankPrefix rank_prefix = WG_RANK_PREFIX_NONE;
  WgDetection detection = probe_lines (context, &probe, &rank_prefix);
  g_autoptr (GString) line = NULL;

  if (rank_prefix != WG_RANK_PREFIX_NONE)
    {
      wg_line_reader_rewind (context->line_reader);
      *original_line_numbers = wg_line_reader_group_by_rank (context->line_reader, rank_prefix);
      detection = probe_lines (context, &probe, NULL);
    }
  if (context->error != NULL)
    return detection.reader;
  line = g_string_new_len (probe.line.text, (gssize) probe.line.length);
  probe.line = (WgSpan){ line->str, line->len };
  probe.line_reader = context->line_reader;
  /* A reader withdraws its match of one line by returning WG_CONFIDENCE_LOWEST for the whole file. */
  if (detection.confidence == WG_CONFIDENCE_HIGH && detection.reader->detect (&probe) != WG_CONFIDENCE_LOWEST)
    return detection.reader;
  return wg_detect_format (WG_CONTAINER_TEXT, &probe).reader;
}

/* Returns the style of the rank prefix of @line if a section begins after it. */
static WgRankPrefix
detect_prefixed_section (WgSpan line)
{
  WgRankPrefix prefix = wg_line_take_rank_prefix (&line, &(guint){ 0 });

  return prefix != WG_RANK_PREFIX_NONE && wg_detect_section (line).confidence == WG_CONFIDENCE_HIGH
             ? prefix
             : WG_RANK_PREFIX_NONE;
}

static WgConfidence
get_section_confidence (WgSpan line)
{
  return detect_prefixed_section (line) != WG_RANK_PREFIX_NONE ? WG_CONFIDENCE_HIGH
                                                               : wg_detect_section (line).confidence;
}

/* A line with WG_CONFIDENCE_LOWEST is too generic to identify a tool, so it begins a section only for the
 * reader of the previous section. Sets @original_line_numbers if later lines are reordered by rank. */
static void
read_sections (WgReadContext *context, const WgReader *reader, GArray **original_line_numbers)
{
  WgSpan line;

  context->detect_section = get_section_confidence;
  while (context->error == NULL && wg_line_reader_read_record (context->line_reader, &line))
    {
      WgRankPrefix prefix =
          *original_line_numbers == NULL ? detect_prefixed_section (line) : WG_RANK_PREFIX_NONE;
      WgDetection section = wg_detect_section (line);

      if (prefix != WG_RANK_PREFIX_NONE)
        {
          wg_line_reader_unread_line (context->line_reader);
          *original_line_numbers = wg_line_reader_group_by_rank (context->line_reader, prefix);
          continue;
        }
      if (section.confidence < WG_CONFIDENCE_LOW && section.reader != reader)
        continue;
      reader = section.reader;
      wg_line_reader_unread_line (context->line_reader);
      reader->read (context);
    }
  for (const WgReader *const *other = wg_readers; *other != NULL; other++)
    if ((*other)->finish != NULL)
      (*other)->finish (context);
}

static void
restore_line_number (const GArray *original_line_numbers, guint *line)
{
  if (*line > 0 && *line <= original_line_numbers->len)
    *line = g_array_index (original_line_numbers, guint, *line - 1);
}

static void
restore_line_numbers (WgReadContext *context, const GArray *original_line_numbers)
{
  for (guint i = 0; i < context->file->notes->len; i++)
    restore_line_number (original_line_numbers, &g_array_index (context->file->notes, WgNote, i).line);
  restore_line_number (original_line_numbers, &context->error_line);
  restore_line_number (original_line_numbers, &context->first_skipped_line);
}

gboolean
wg_read_text (WgReadContext *context, WgProbe probe)
{
  g_autoptr (GArray) original_line_numbers = NULL;
  const WgReader *reader = detect_reader (context, probe, &original_line_numbers);

  if (reader == NULL || (reader->convert != NULL && context->is_converted))
    return FALSE;
  wg_line_reader_rewind (context->line_reader);
  context->file->format = reader->name;
  if (reader->convert != NULL)
    wg_read_converted (context, reader, wg_read_text);
  else if (context->is_preview)
    return TRUE;
  else if (reader->finish != NULL)
    read_sections (context, reader, &original_line_numbers);
  else
    reader->read (context);
  wg_check_text_encoding (context);
  if (original_line_numbers != NULL)
    restore_line_numbers (context, original_line_numbers);
  return TRUE;
}
