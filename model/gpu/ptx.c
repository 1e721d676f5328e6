#include "model/gpu/ptx.h"

#include "model/base/path-redaction.h"
#include "model/data/tuples.h"
#include "model/gpu/opcode.h"

/* During the scan, the file field of a WgSourcePosition holds the index of its .file directive, which may
 * appear at the end of the text. */
typedef struct
{
  guint n_lines;
  GArray *instructions, *sources;
  guint32 *instruction_of_line;
  const char *cursor;
  guint line;
  WgValue symbol;
  WgSourcePosition source, inlined;
  WgTuples *locations; /* the (file, line, column) of each .loc */
  GArray
      *outermost_call_sites; /* WgSourcePosition: per location, the outermost call site of its latest .loc */
  WgTuples *file_indices;    /* in the order of sources */
} Scanner;

static gboolean
is_word_character (char c)
{
  return g_ascii_isalnum (c) || c == '_' || c == '$' || c == '%' || c == '.';
}

static void
advance_to (Scanner *scanner, const char *target)
{
  for (; scanner->cursor < target; scanner->cursor++)
    scanner->line += *scanner->cursor == '\n';
}

static void
skip_whitespace (Scanner *scanner)
{
  for (;;)
    {
      const char *c = scanner->cursor;

      if (*c != '\0' && (guchar) *c <= ' ')
        advance_to (scanner, c + 1);
      else if (c[0] == '/' && c[1] == '/')
        scanner->cursor += strcspn (c, "\n");
      else if (c[0] == '/' && c[1] == '*')
        {
          const char *end = strstr (c + 2, "*/");

          advance_to (scanner, end != NULL ? end + 2 : c + strlen (c));
        }
      else
        return;
    }
}

/* Returns a word, a quoted string or one other character; an empty span at the end of the text. */
static WgSpan
read_token (Scanner *scanner)
{
  const char *start;
  const char *end;

  skip_whitespace (scanner);
  end = start = scanner->cursor;
  if (*start == '"')
    {
      end += 1 + strcspn (start + 1, "\"\n");
      end += *end == '"';
    }
  else if (is_word_character (*start))
    while (is_word_character (*end) || (end[0] == ':' && end[1] == ':'))
      end += *end == ':' ? 2 : 1;
  else
    end += *start != '\0';
  scanner->cursor = end;
  return wg_span_from_range (start, end);
}

static gboolean
is_punctuation (WgSpan token, char punctuation)
{
  return token.length == 1 && token.text[0] == punctuation;
}

static void
skip_past (Scanner *scanner, char punctuation)
{
  for (WgSpan token = read_token (scanner); token.length > 0 && !is_punctuation (token, punctuation);)
    token = read_token (scanner);
}

static WgSpan
read_line_remainder (Scanner *scanner)
{
  WgSpan remaining = { scanner->cursor, strcspn (scanner->cursor, "\n") };

  scanner->cursor = wg_span_get_end (remaining);
  return remaining;
}

static guint
parse_number (WgSpan *remaining)
{
  WgSpan token = wg_span_take_word (remaining);

  return token.length > 0 ? (guint) g_ascii_strtoull (token.text, NULL, 10) : 0;
}

static WgSourcePosition
parse_location (WgSpan *remaining, WgValue location[3])
{
  for (int i = 0; i < 3; i++)
    location[i] = wg_value_from_integer (parse_number (remaining));
  return (WgSourcePosition){ location[0], wg_value_to_integer (location[1]) };
}

static void
scan_loc_directive (Scanner *scanner)
{
  WgSpan remaining = read_line_remainder (scanner);
  WgValue location[3];
  guint index;

  scanner->source = parse_location (&remaining, location);
  scanner->inlined = (WgSourcePosition){ 0 };
  if (wg_span_cut (&remaining, "inlined_at", NULL))
    {
      WgValue call_site[3];

      scanner->inlined = scanner->source;
      scanner->source = parse_location (&remaining, call_site);
      index = wg_tuples_find (scanner->locations, call_site);
      if (index != WG_NOT_FOUND)
        scanner->source = g_array_index (scanner->outermost_call_sites, WgSourcePosition, index);
    }

  index = wg_tuples_add (scanner->locations, location);
  g_array_set_size (scanner->outermost_call_sites, scanner->locations->length);
  g_array_index (scanner->outermost_call_sites, WgSourcePosition, index) = scanner->source;
}

static void
scan_file_directive (Scanner *scanner)
{
  WgSpan remaining = read_line_remainder (scanner);
  WgValue index = wg_value_from_integer (parse_number (&remaining));
  WgSourceFile source = { 0 };
  WgSpan path;

  if (!wg_span_cut (&remaining, "\"", NULL) || !wg_span_cut (&remaining, "\"", &path)
      || wg_tuples_add (scanner->file_indices, &index) < scanner->sources->len)
    return;

  source.name = wg_value_from_span (wg_path_get_basename (path));
  /* A timestamp is between the path and the size. */
  if (wg_span_cut (&remaining, ",", NULL))
    source.size = wg_span_cut (&remaining, ",", NULL) ? parse_number (&remaining) : 0;
  g_array_append_val (scanner->sources, source);
}

static void
scan_instruction (Scanner *scanner, WgSpan name)
{
  WgInstruction instruction = { scanner->line, scanner->symbol, .source = scanner->source,
                                .inlined = scanner->inlined };
  WgSpan token = read_token (scanner);

  if (is_punctuation (token, ':'))
    return; /* @name is a label */
  if (is_punctuation (token, '{'))
    token = read_token (scanner);
  if (!is_punctuation (token, ';'))
    {
      instruction.destination = token.text[0] == '%' ? wg_value_from_span (token) : WG_VALUE_MISSING;
      skip_past (scanner, ';');
    }

  instruction.opcode = wg_opcode_parse (name);
  instruction.type = wg_opcode_get_type (name);
  if (scanner->line <= scanner->n_lines && scanner->instruction_of_line[scanner->line] == 0)
    {
      g_array_append_val (scanner->instructions, instruction);
      scanner->instruction_of_line[scanner->line] = scanner->instructions->len;
    }
}

static void
scan_body (Scanner *scanner)
{
  scanner->source = scanner->inlined = (WgSourcePosition){ 0 };

  for (gsize depth = 1; depth > 0;)
    {
      WgSpan token = read_token (scanner);

      if (token.length == 0)
        return;
      depth += is_punctuation (token, '{') - is_punctuation (token, '}');
      if (is_punctuation (token, '@'))
        {
          if (is_punctuation (read_token (scanner), '!'))
            read_token (scanner);
        }
      else if (wg_span_equals_text (token, ".loc"))
        scan_loc_directive (scanner);
      else if (wg_span_equals_text (token, ".file"))
        scan_file_directive (scanner);
      else if (token.text[0] == '.')
        skip_past (scanner, ';');
      else if (is_word_character (token.text[0]))
        scan_instruction (scanner, token);
    }
}

static void
scan_function (Scanner *scanner)
{
  WgSpan token = read_token (scanner);

  if (is_punctuation (token, '('))
    {
      skip_past (scanner, ')');
      token = read_token (scanner);
    }
  scanner->symbol = wg_value_from_span (token);

  for (; token.length > 0 && !is_punctuation (token, ';') && !is_punctuation (token, '{');
       token = read_token (scanner))
    if (wg_span_equals_text (token, ".pragma"))
      skip_past (scanner, ';');
  if (is_punctuation (token, '{'))
    scan_body (scanner);
}

/* Appends a number to duplicate base names, so that the files remain distinct. */
static void
disambiguate_source_names (GArray *sources)
{
  g_autoptr (WgTuples) names = wg_tuples_new (1);

  for (guint i = 0; i < sources->len; i++)
    {
      WgValue *name = &g_array_index (sources, WgSourceFile, i).name;

      if (wg_tuples_find (names, name) != WG_NOT_FOUND)
        {
          g_autofree char *unique_name = g_strdup_printf ("%s (%u)", wg_value_to_text (*name), i + 1);

          *name = wg_value_from_text (unique_name);
        }
      wg_tuples_add (names, name);
    }
}

static void
resolve_position (const Scanner *scanner, WgSourcePosition *position)
{
  guint index = wg_tuples_find (scanner->file_indices, &position->file);
  WgSourceFile *source;

  if (index == WG_NOT_FOUND || position->line == 0)
    {
      *position = (WgSourcePosition){ 0 };
      return;
    }
  source = &g_array_index (scanner->sources, WgSourceFile, index);
  source->last_line = MAX (source->last_line, position->line);
  position->file = source->name;
}

guint32 *
wg_ptx_scan (const char *text, guint n_lines, GArray *instructions, GArray *sources)
{
  g_autoptr (WgTuples) locations = wg_tuples_new (3);
  g_autoptr (WgTuples) file_indices = wg_tuples_new (1);
  g_autoptr (GArray) outermost_call_sites = g_array_new (FALSE, TRUE, sizeof (WgSourcePosition));
  Scanner scanner = { n_lines,
                      instructions,
                      sources,
                      g_new0 (guint32, n_lines + 1),
                      text,
                      1,
                      .locations = locations,
                      .outermost_call_sites = outermost_call_sites,
                      .file_indices = file_indices };

  for (WgSpan token = read_token (&scanner); token.length > 0; token = read_token (&scanner))
    if (wg_span_equals_text (token, ".entry") || wg_span_equals_text (token, ".func"))
      scan_function (&scanner);
    else if (wg_span_equals_text (token, ".file"))
      scan_file_directive (&scanner);

  disambiguate_source_names (sources);
  for (guint i = 0; i < instructions->len; i++)
    {
      resolve_position (&scanner, &g_array_index (instructions, WgInstruction, i).source);
      resolve_position (&scanner, &g_array_index (instructions, WgInstruction, i).inlined);
    }
  return scanner.instruction_of_line;
}
