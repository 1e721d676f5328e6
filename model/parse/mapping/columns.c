#include "model/parse/mapping/columns.h"

#include <glib/gi18n.h>

#include "model/gpu/outcome.h"

enum
{
  KEY_GROUP_PROGRAM = 1,
  KEY_GROUP_SITE,
  KEY_GROUP_OUTCOME
};

const WgCampaignColumn wg_campaign_columns[] = {
  { "outcome", N_ ("Outcome"), WG_NAMES ("outcome", "fault outcome", "injection outcome"),
    WG_COLUMN_ROLE_TEXT, KEY_GROUP_OUTCOME },
  { "app", N_ ("Application"), WG_NAMES ("app", "application", "benchmark", "program", "workload"),
    WG_COLUMN_ROLE_TEXT, KEY_GROUP_PROGRAM },
  { "kernel", N_ ("Kernel"), WG_NAMES ("kernel", "kernel name", "kname", "function"), WG_COLUMN_ROLE_TEXT,
    KEY_GROUP_PROGRAM },
  { "line", N_ ("Line"), WG_NAMES ("line", "ptx line", "inst line", "line number", "line no"),
    WG_COLUMN_ROLE_INTEGER, KEY_GROUP_SITE },
  { "opcode", N_ ("Instruction"),
    WG_NAMES ("opcode", "op", "inst text", "instruction", "instr", "inst", "inst type", "instruction type"),
    WG_COLUMN_ROLE_TEXT, KEY_GROUP_SITE },
  { "type", N_ ("Data type"),
    WG_NAMES ("type", "data type", "dtype", "reg type", "register type", "precision", "number format"),
    WG_COLUMN_ROLE_TEXT, KEY_GROUP_SITE },
  { "width", N_ ("Width in bits"), WG_NAMES ("width", "bit width", "reg width"), WG_COLUMN_ROLE_INTEGER,
    KEY_GROUP_SITE },
  { "register", N_ ("Destination register"), WG_NAMES ("register", "reg", "dest reg", "destination register"),
    WG_COLUMN_ROLE_TEXT, KEY_GROUP_SITE },
  { "bit", N_ ("Bit"),
    WG_NAMES ("bit", "bit position", "bit pos", "bit index", "bit number", "bit id", "flipped bit"),
    WG_COLUMN_ROLE_INTEGER },
  { "bit_before", N_ ("Bit before the flip"), WG_NAMES ("bit before", "old bit", "original bit"),
    WG_COLUMN_ROLE_INTEGER, KEY_GROUP_OUTCOME },
  { "thread_x", N_ ("Thread x"), WG_NAMES ("thread x", "tid x", "thread", "thread id", "tid"),
    WG_COLUMN_ROLE_INTEGER },
  { "thread_y", N_ ("Thread y"), WG_NAMES ("thread y", "tid y"), WG_COLUMN_ROLE_INTEGER },
  { "iteration", N_ ("Loop iteration"), WG_NAMES ("iteration", "iter", "loop iteration"),
    WG_COLUMN_ROLE_INTEGER },
  { "model", N_ ("Fault model"), WG_NAMES ("fault model", "injection model", "error model", "bfm", "model"),
    WG_COLUMN_ROLE_TEXT, KEY_GROUP_PROGRAM },
  { "group", N_ ("Instruction group"), WG_NAMES ("instruction group", "igid", "group"), WG_COLUMN_ROLE_TEXT,
    KEY_GROUP_PROGRAM },
  { "error", N_ ("Output error"),
    WG_NAMES ("error", "relative error", "rel error", "output error", "magnitude", "diffnormr"),
    WG_COLUMN_ROLE_NUMBER },
  { "time", N_ ("Run time"), WG_NAMES ("time", "runtime", "seconds"), WG_COLUMN_ROLE_NUMBER },
  { "injections", N_ ("Number of runs"),
    WG_NAMES ("injections", "tot inj", "total injections", "faults injected", "runs", "count", "total",
              "counts", "occurrences", "num runs", "n runs", "num injections", "n injections", "total runs"),
    WG_COLUMN_ROLE_NUMBER },
  { "masked", N_ ("Number of masked runs"),
    WG_NAMES ("masked", "masked total", "total masked", "masked count", "num masked") },
  { "sdc", N_ ("Number of SDCs"),
    WG_NAMES ("sdc", "sdcs", "sdc total", "total sdc", "sdc count", "num sdc") },
  { "unacceptable", N_ ("Number of unacceptable SDCs"), WG_NAMES ("unacceptable") },
  { "due", N_ ("Number of DUEs"),
    WG_NAMES ("due", "dues", "due total", "total due", "due count", "num due") },
  { "inactive", N_ ("Number of inactive runs"), WG_NAMES ("inactive") },
  { "other", N_ ("Number of other runs"), WG_NAMES ("other", "others") },
  { NULL },
};

const WgCampaignColumn *
wg_campaign_column_find (const char *name)
{
  for (const WgCampaignColumn *column = wg_campaign_columns; column->name != NULL; column++)
    if (wg_header_matches (wg_span_from_text (name), WG_NAMES (column->name)))
      return column;
  return NULL;
}

char *
wg_header_normalize (const char *header)
{
  g_autofree char *normalized = g_utf8_normalize (header, -1, G_NORMALIZE_ALL);
  char *text = g_ascii_strdown (normalized != NULL ? normalized : header, -1);

  return g_strstrip (g_strdelimit (text, "_-.:;#*()[]", ' '));
}

/* Returns @header without punctuation and the words that only say that it is a count, as in "SDC (runs)". */
static char *
strip_count_words (const char *header)
{
  g_autofree char *normalized = wg_header_normalize (header);
  WgSpan rest = wg_span_from_text (normalized);
  GString *name = g_string_new (NULL);

  for (WgSpan word; (word = wg_span_take_word (&rest)).length > 0;)
    if (!wg_header_matches (word, WG_NAMES ("n", "num", "number", "of", "count", "counts", "cnt", "runs")))
      g_string_append_printf (name, "%s%.*s", name->len > 0 ? " " : "", (int) word.length, word.text);
  return g_string_free (name, FALSE);
}

static const WgCampaignColumn *
find_count_by_name (const char *header)
{
  WgSeverity severity;

  for (const WgCampaignColumn *column = wg_campaign_columns; column->name != NULL; column++)
    if (wg_campaign_column_is_count (column)
        && wg_header_matches (wg_span_from_text (header), column->headers))
      return column;
  /* A column named "mask" contains the flipped bits, not a count of masked runs. */
  if (!wg_outcome_classify (header, &severity)
      || wg_span_equals_ignore_case (wg_span_from_text (header), "mask"))
    return NULL;
  return wg_campaign_column_find (wg_value_to_text (wg_severity_to_value (severity)));
}

const WgCampaignColumn *
wg_campaign_column_find_count (const char *header)
{
  const WgCampaignColumn *column = find_count_by_name (header);
  g_autofree char *name = column == NULL ? strip_count_words (header) : NULL;

  return name != NULL && name[0] != '\0' ? find_count_by_name (name) : column;
}

gboolean
wg_line_is_campaign_header (WgSpan line)
{
  guint n_classes = 0;
  WgRow row;

  if (!wg_line_is_header_candidate (line))
    return FALSE;
  wg_row_split_auto (&row, line);
  for (const char *const *name = WG_NAMES ("masked", "sdc", "due"); row.n_cells > 1 && *name != NULL; name++)
    n_classes += wg_row_find_cell (&row, wg_campaign_column_find (*name)->headers) >= 0;
  return n_classes >= 2 || wg_row_find_cell (&row, wg_campaign_columns[0].headers) >= 0;
}

WgSpan
wg_header_strip_unit (const char *header, WgUnit *unit)
{
  WgSpan name = wg_span_from_text (header), quantity;

  if (wg_header_extract_unit (&name, FALSE, unit))
    return name;
  *unit = WG_NO_UNIT;
  /* "Time (%)" is not a time, but an error in percent is an error. */
  if (!wg_span_cut (&(WgSpan){ name.text, name.length }, "(%)", &quantity)
      || !wg_header_matches (quantity, wg_campaign_column_find ("error")->headers))
    return name;
  wg_unit_parse (wg_span_from_text ("%"), FALSE, unit);
  return wg_span_trim (quantity);
}
