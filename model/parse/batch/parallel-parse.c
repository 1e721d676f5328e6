#include "model/parse/batch/parallel-parse.h"

#include <glib/gi18n.h>

#include "model/base/parallel.h"
#include "model/parse/text/record.h"
#include "model/parse/text/row.h"

/* Lines that are parsed before threads start; threads do not speed up a shorter table. */
#define SEQUENTIAL_LINE_COUNT 8192
#define SAMPLED_LINE_COUNT 64

/* Workers read blocks sequentially, parse them concurrently, and merge their child builders in block
 * order. */
typedef struct
{
  WgReadContext *context;
  WgBuilder *parent;
  WgLineFunc read_line; /* NULL to use @batcher */
  WgBatcher batcher;
  WgBuilder *children[WG_MAX_WORKERS];
  GMutex read_lock, merge_lock;
  GCond block_merged;
  guint n_blocks_read, n_blocks_merged;
  gint has_ended;
  gboolean is_interrupted; /* by a record that spans two blocks; the blocks after it are parsed again */
  GString *unread_text;    /* text that was read beyond the end of the table */
} ParseJob;

/* A line that is skipped, or whose record has invalid cells. */
typedef struct
{
  guint line;            /* relative to the block */
  guint n_invalid_cells; /* 0 if the line is skipped */
  char *reason;
} LineIssue;

typedef struct
{
  guint n_lines;
  WgSpan remaining;       /* starts at the line that ended the table; otherwise empty */
  GArray *issues;         /* LineIssue */
  gboolean is_incomplete; /* @remaining is a record that continues in the next block */
} BlockResult;

gboolean
wg_check_separator (WgBuilder *builder, WgSpan line, guint n_cells)
{
  char separator = wg_detect_separator (line);
  WgRow row;

  wg_row_split (&row, line, separator);
  return builder->dialect.separator == '\0' || separator == builder->dialect.separator
         || row.n_cells < MAX (n_cells, 2)
         || wg_builder_set_error (builder, _ ("the row and its header have different separators"));
}

static inline WgParseResult
read_record (const ParseJob *job, WgBuilder *builder, WgSpan line)
{
  WgParseResult result;

  if (wg_line_is_blank (line))
    return WG_PARSE_IGNORED;
  wg_builder_append_record (builder);
  result = job->read_line (builder, line, job->batcher.data);
  if (result != WG_PARSE_OK)
    wg_builder_discard_record (builder);
  return result;
}

/* Parses one line or one batch and advances @text by *@n_lines lines, to which the result applies. */
static inline WgParseResult
read_single_lines (const ParseJob *job, WgBatcher *batcher, WgBuilder *builder, WgSpan *text, guint *n_lines)
{
  WgSpan line = WG_EMPTY_SPAN;

  builder->n_invalid_cells = 0;
  if (job->read_line == NULL)
    return wg_batcher_read_next (batcher, builder, text, n_lines);
  *n_lines = wg_block_read_line (text, &line);
  return read_record (job, builder, line);
}

/* Like read_single_lines(), but parses a CSV row again if it continues in the following lines. A reader does
 * not accept a row with an open quote, so valid rows cost nothing. Sets *@is_incomplete if the row may
 * continue beyond
 * @text; the caller then either supplies more text or accepts the result. */
static inline WgParseResult
read_next_lines (const ParseJob *job, WgBatcher *batcher, WgBuilder *builder, WgSpan *text, guint *n_lines,
                 gboolean *is_incomplete)
{
  WgSpan start = *text, joined;
  guint n_records = builder->n_records, n_parsed;
  WgParseResult result = read_single_lines (job, batcher, builder, text, n_lines);
  g_autoptr (GString) record = NULL;
  WgRecordKind kind;

  *is_incomplete = FALSE;
  if (G_LIKELY (result == WG_PARSE_OK && !batcher->was_malformed) || builder->dialect.separator == '\0')
    return result;
  record = g_string_new (NULL);
  kind = wg_block_join_record (&start, record, n_lines);
  *is_incomplete = kind == WG_RECORD_INCOMPLETE && result != WG_PARSE_OK;
  if (kind != WG_RECORD_JOINED)
    return result;
  wg_builder_truncate (builder, n_records);
  *text = start;
  joined = (WgSpan){ record->str, record->len };
  return read_single_lines (job, batcher, builder, &joined, &n_parsed);
}

static gboolean
has_issue (WgParseResult result, const WgBuilder *builder)
{
  return result == WG_PARSE_ERROR || (result == WG_PARSE_OK && builder->n_invalid_cells > 0);
}

/* Borrows the error message of @builder. */
static LineIssue
describe_issue (guint line, WgParseResult result, const WgBuilder *builder)
{
  return (LineIssue){ line, result == WG_PARSE_OK ? builder->n_invalid_cells : 0, builder->error_message };
}

static void
report_issue (WgReadContext *context, LineIssue issue)
{
  guint line = context->line_reader->line_number + issue.line;

  if (issue.n_invalid_cells > 0)
    wg_read_context_add_invalid_cells (context, line, issue.n_invalid_cells, issue.reason);
  else
    wg_read_context_skip_line (context, line, issue.reason);
}

static void
clear_issue (gpointer issue)
{
  g_free (((LineIssue *) issue)->reason);
}

static GArray *
create_issue_array (void)
{
  GArray *issues = g_array_new (FALSE, FALSE, sizeof (LineIssue));

  g_array_set_clear_func (issues, clear_issue);
  return issues;
}

static void
read_block (const ParseJob *job, WgBatcher *batcher, WgBuilder *child, WgSpan text, BlockResult *block)
{
  block->n_lines = 0;
  g_array_set_size (block->issues, 0);
  for (block->remaining = text; text.length > 0; block->remaining = text)
    {
      guint n_lines, n_initialized = child->n_initialized;
      WgParseResult result = read_next_lines (job, batcher, child, &text, &n_lines, &block->is_incomplete);

      if (result == WG_PARSE_END_OF_TABLE || block->is_incomplete)
        return;
      block->n_lines += n_lines;
      if (has_issue (result, child))
        {
          LineIssue issue = describe_issue (block->n_lines, result, child);

          issue.reason = g_strdup (issue.reason);
          g_array_append_val (block->issues, issue);
        }
      if (G_UNLIKELY (child->n_initialized != n_initialized && wg_builder_is_too_large (child)))
        return;
    }
}

static void
merge_block (ParseJob *job, WgBuilder *child, WgSpan text, const BlockResult *block)
{
  WgReadContext *context = job->context;

  if (job->has_ended)
    {
      g_string_append_len (job->unread_text, text.text, text.length);
      return;
    }

  for (guint i = 0; i < block->issues->len; i++)
    report_issue (context, g_array_index (block->issues, LineIssue, i));
  context->line_reader->line_number += block->n_lines;
  if (wg_read_context_check_size (context, child))
    wg_builder_merge_child (job->parent, child);
  g_string_append_len (job->unread_text, block->remaining.text, block->remaining.length);
  job->is_interrupted = block->is_incomplete;
  if (!wg_read_context_check_size (context, job->parent) || block->remaining.length > 0)
    g_atomic_int_set (&job->has_ended, TRUE);
}

static void
run_worker (guint worker, guint n_workers, gpointer data)
{
  ParseJob *job = data;
  g_autoptr (WgBuilder) child = job->children[worker];
  g_autoptr (GArray) issues = create_issue_array ();
  BlockResult block = { .issues = issues };
  WgBatcher batcher = job->batcher;
  WgBuffer buffer = { 0 };

  while (!g_atomic_int_get (&job->has_ended))
    {
      WgSpan text;
      guint block_index;

      g_mutex_lock (&job->read_lock);
      text = wg_line_reader_take_block (job->context->line_reader, &buffer);
      block_index = text.length > 0 ? job->n_blocks_read++ : 0;
      g_mutex_unlock (&job->read_lock);
      if (text.length == 0)
        break;

      read_block (job, &batcher, child, text, &block);

      g_mutex_lock (&job->merge_lock);
      while (job->n_blocks_merged != block_index)
        g_cond_wait (&job->block_merged, &job->merge_lock);
      merge_block (job, child, text, &block);
      job->n_blocks_merged++;
      g_cond_broadcast (&job->block_merged);
      g_mutex_unlock (&job->merge_lock);
    }
  g_free (buffer.bytes);
}

static void
read_in_parallel (ParseJob *job)
{
  g_autoptr (GString) unread_text = job->unread_text = g_string_new (NULL);
  guint n_workers = wg_count_workers ();

  job->has_ended = FALSE;
  g_mutex_init (&job->read_lock);
  g_mutex_init (&job->merge_lock);
  g_cond_init (&job->block_merged);
  for (guint i = 0; i < n_workers; i++)
    job->children[i] = wg_builder_new_child (job->parent);

  wg_run_workers (n_workers, run_worker, job);
  wg_line_reader_unread (job->context->line_reader, (WgSpan){ unread_text->str, unread_text->len });

  g_cond_clear (&job->block_merged);
  g_mutex_clear (&job->merge_lock);
  g_mutex_clear (&job->read_lock);
}

/* A fast test that is TRUE for almost every row, and FALSE for a header or banner. */
static gboolean
has_numeric_cell (WgSpan line)
{
  for (gsize i = 0; i < line.length && line.text[0] != '=' && line.text[0] != '#'; i++)
    if (g_ascii_isdigit (line.text[i]) && (i == 0 || strchr (",;|\t\" ", line.text[i - 1]) != NULL))
      return TRUE;
  return FALSE;
}

static gboolean
are_all_records (const ParseJob *job, WgSpan lines)
{
  g_autoptr (WgBuilder) child = wg_builder_new_child (job->parent);
  g_autoptr (GArray) issues = create_issue_array ();
  BlockResult block = { .issues = issues };
  WgBatcher batcher = job->batcher;

  read_block (job, &batcher, child, lines, &block);
  return block.remaining.length == 0 && child->n_records == block.n_lines;
}

/* Counts the unread records of the table in a separate pass that parses only the first SAMPLED_LINE_COUNT
 * lines of each block. The result can be too low: it omits each block whose sample has a line that is not a
 * record. */
static guint64
count_remaining_records (const ParseJob *job)
{
  const WgReadContext *context = job->context;
  g_autoptr (WgLineReader) line_reader = wg_line_reader_reopen (context->line_reader);
  guint64 record_count = 0;
  WgSpan text, line;

  while (line_reader != NULL && line_reader->line_number < context->line_reader->line_number)
    if (!wg_line_reader_read_line (line_reader, &line))
      return 0;
  while (line_reader != NULL && (text = wg_line_reader_peek (line_reader)).length > 0)
    {
      WgSpan sample = WG_EMPTY_SPAN;
      guint line_count = 0;

      for (WgSpan remaining = text; wg_block_read_line (&remaining, &line);)
        {
          if (context->detect_section != NULL && !has_numeric_cell (line)
              && context->detect_section (line) != WG_CONFIDENCE_NONE)
            return record_count;
          if (line.length > 0 && ++line_count <= SAMPLED_LINE_COUNT)
            sample = wg_span_from_range (text.text, remaining.text);
        }
      record_count += are_all_records (job, sample) ? line_count : 0;
      wg_line_reader_skip (line_reader, text.length, 0);
    }
  return record_count;
}

/* Extrapolates the record count of the file from the first @n_bytes bytes of the table, which had @n_records
 * records. If the estimate exceeds the limits, verifies it by counting, which is much faster than parsing. */
static gboolean
reserve_estimated_records (const ParseJob *job, guint64 n_records, guint64 n_bytes)
{
  guint n_metrics = job->parent->metrics->len;
  guint64 estimated_records =
      (guint64) ((double) wg_line_reader_get_file_size (job->context->line_reader) / n_bytes * n_records);
  guint64 max_records = MIN (WG_MAX_RECORDS, WG_MAX_VALUES / MAX (n_metrics, 1));

  if (estimated_records > max_records
      && !wg_read_context_check_counts (job->context, job->parent->n_records + count_remaining_records (job),
                                        n_metrics))
    return FALSE;
  /* Unused capacity is never written, so it uses no physical memory. */
  wg_builder_reserve (job->parent,
                      MIN (job->parent->n_records + estimated_records + estimated_records / 8, max_records));
  return TRUE;
}

/* Parses about @max_lines lines on this thread, and adds their length to *@n_bytes. Returns FALSE at the end
 * of the table. */
static gboolean
read_sequentially (ParseJob *job, guint max_lines, guint64 *n_bytes)
{
  WgReadContext *context = job->context;
  WgSpan remaining = WG_EMPTY_SPAN;
  guint first_line = context->line_reader->line_number;

  while (context->line_reader->line_number - first_line < max_lines)
    {
      gboolean has_lookahead = remaining.length == 0, is_incomplete;
      WgSpan text = has_lookahead ? wg_line_reader_peek (context->line_reader) : remaining;
      WgParseResult result;
      guint n_lines;

      if (!wg_read_context_check_size (context, job->parent) || text.length == 0)
        return FALSE;
      remaining = text;
      result = read_next_lines (job, &job->batcher, job->parent, &remaining, &n_lines, &is_incomplete);
      if (is_incomplete && !has_lookahead)
        {
          remaining = WG_EMPTY_SPAN;
          continue;
        }
      if (result == WG_PARSE_END_OF_TABLE)
        return FALSE;
      wg_line_reader_skip (context->line_reader, text.length - remaining.length, n_lines);
      *n_bytes += text.length - remaining.length;
      if (has_issue (result, job->parent))
        report_issue (context, describe_issue (0, result, job->parent));
    }
  return TRUE;
}

static void
read_table (ParseJob *job)
{
  guint initial_record_count = job->parent->n_records;
  guint64 n_bytes = 0;

  if (!read_sequentially (job, SEQUENTIAL_LINE_COUNT, &n_bytes)
      || !reserve_estimated_records (job, job->parent->n_records - initial_record_count, n_bytes))
    return;
  do
    {
      job->is_interrupted = FALSE;
      read_in_parallel (job);
    }
  while (job->is_interrupted && read_sequentially (job, SEQUENTIAL_LINE_COUNT, &n_bytes));
}

void
wg_read_records (WgReadContext *context, WgBuilder *builder, WgLineFunc read_line, gconstpointer data)
{
  read_table (&(ParseJob){ context, builder, read_line, { .data = data } });
}

void
wg_read_batches (WgReadContext *context, WgBuilder *builder, const WgBatchReader *reader, gconstpointer data)
{
  read_table (&(ParseJob){ context, builder, NULL, { reader, data, 1 } });
}
