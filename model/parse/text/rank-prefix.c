#include "model/parse/text/rank-prefix.h"

#define MAX_RANK_DIGITS 6
#define MAX_OPEN_MPI_TAG_BYTES 200

typedef struct
{
  GString *text;
  GArray *line_numbers;
} RankOutput;

/* Removes the leading digits of @text. Returns FALSE if there are none. */
static gboolean
take_rank (WgSpan *text, guint *rank)
{
  gsize length = 0;

  for (*rank = 0; length < MIN (text->length, MAX_RANK_DIGITS) && g_ascii_isdigit (text->text[length]);
       length++)
    *rank = 10 * *rank + (text->text[length] - '0');
  *text = wg_span_skip (*text, length);
  return length > 0;
}

/* Removes @delimiter and the space after it, which an empty line may lack. */
static gboolean
take_delimiter (WgSpan *text, char delimiter)
{
  if (text->length == 0 || text->text[0] != delimiter || (text->length > 1 && text->text[1] != ' '))
    return FALSE;
  *text = wg_span_skip (*text, 2);
  return TRUE;
}

/* Since version 5, the job ID contains "@" and a space follows the tag. */
static gboolean
take_open_mpi_tag (WgSpan *line, guint *rank)
{
  WgSpan tag = { line->text, MIN (line->length, MAX_OPEN_MPI_TAG_BYTES) };
  WgSpan job_id;

  if (!wg_span_cut (&tag, ",", &job_id) || !take_rank (&tag, rank) || !wg_span_starts_with (tag, "]<std")
      || !wg_span_cut (&tag, ">:", NULL))
    return FALSE;
  *line = wg_span_skip (*line, tag.text - line->text
                                   + (wg_span_find (job_id, "@") != NULL && wg_span_starts_with (tag, " ")));
  return TRUE;
}

WgRankPrefix
wg_line_take_rank_prefix (WgSpan *line, guint *rank)
{
  gboolean has_bracket = wg_span_starts_with (*line, "[");
  WgSpan remaining = wg_span_skip (*line, has_bracket);

  while (!has_bracket && wg_span_starts_with (remaining, " "))
    remaining = wg_span_skip (remaining, 1);
  if (take_rank (&remaining, rank) && take_delimiter (&remaining, has_bracket ? ']' : ':'))
    {
      *line = remaining;
      return has_bracket ? WG_RANK_PREFIX_MPICH : WG_RANK_PREFIX_SLURM;
    }
  return has_bracket && take_open_mpi_tag (line, rank) ? WG_RANK_PREFIX_OPEN_MPI : WG_RANK_PREFIX_NONE;
}

/* Element 0 of @outputs receives the lines without a prefix, and element N + 1 those of rank N. */
static void
add_line (GArray *outputs, WgSpan line, guint line_number, WgRankPrefix style)
{
  WgSpan content = line;
  guint rank = 0;
  guint index = wg_line_take_rank_prefix (&content, &rank) == style ? rank + 1 : 0;
  RankOutput *output;

  if (index == 0)
    content = line;
  g_array_set_size (outputs, MAX (outputs->len, index + 1));
  output = &g_array_index (outputs, RankOutput, index);
  if (output->text == NULL)
    *output = (RankOutput){ g_string_new (NULL), g_array_new (FALSE, FALSE, sizeof (guint)) };
  g_string_append_c (g_string_append_len (output->text, content.text, (gssize) content.length), '\n');
  g_array_append_val (output->line_numbers, line_number);
}

GArray *
wg_line_reader_group_by_rank (WgLineReader *line_reader, WgRankPrefix style)
{
  g_autoptr (GArray) outputs = g_array_new (FALSE, TRUE, sizeof (RankOutput));
  GArray *line_numbers = g_array_new (FALSE, FALSE, sizeof (guint));
  GString *text = g_string_new (NULL);
  guint n_consumed_lines = line_reader->line_number;
  WgSpan line;

  for (guint line_number = 1; line_number <= n_consumed_lines; line_number++)
    g_array_append_val (line_numbers, line_number);
  while (wg_line_reader_read_line (line_reader, &line))
    add_line (outputs, line, line_reader->line_number, style);
  for (guint i = 0; i < outputs->len; i++)
    {
      const RankOutput *output = &g_array_index (outputs, RankOutput, i);

      if (output->text == NULL)
        continue;
      g_string_append_len (text, output->text->str, (gssize) output->text->len);
      g_array_append_vals (line_numbers, output->line_numbers->data, output->line_numbers->len);
      g_string_free (output->text, TRUE);
      g_array_unref (output->line_numbers);
    }
  /* Readers must still see that the last line of the file has no line break. */
  if (line_reader->is_truncated && text->len > 0
      && g_array_index (line_numbers, guint, line_numbers->len - 1) == line_reader->line_number)
    g_string_truncate (text, text->len - 1);
  wg_line_reader_replace_text (line_reader, g_string_free_to_bytes (text));
  line_reader->line_number = n_consumed_lines;
  return line_numbers;
}
