#include "model/parse/number/unit.h"

#include "model/data/value.h"

#define MAX_UNIT_LENGTH 12

typedef struct
{
  const char *symbol, *base, *rate_unit;
} UnitName;

static const UnitName unit_names[] = {
  { "s", "s" },
  { "%", "%" },
  { "B", "B", "B/s" },
  { "byte", "B", "B/s" },
  { "bytes", "B", "B/s" },
  { "Bps", "B/s" },
  { "BPS", "B/s" },
  { "second", "s" },
  { "seconds", "s" },
  { "sec", "s" },
  { "Sec", "s" },
  { "hz", "Hz" },
  { "Hz", "Hz" },
  { "cycle", "cycle", "Hz" },
  { "inst", "inst" },
  { "sector", "sector" },
  { "request", "request" },
  { "warp", "warp" },
  { "thread", "thread" },
  { "block", "block" },
  { "register", "register" },
};

static const struct
{
  const char *symbol;
  int exponent;
} prefixes[] = { { "", 0 },   { "G", 9 },   { "M", 6 },      { "K", 3 },      { "u", -6 },
                 { "m", -3 }, { "n", -9 },  { "k", 3 },      { "T", 12 },     { "µ", -6 },
                 { "μ", -6 }, { "p", -12 }, { "milli", -3 }, { "micro", -6 }, { "nano", -9 } };

static const UnitName *
find_unit_exact (WgSpan text, int *exponent)
{
  for (gsize i = 0; i < G_N_ELEMENTS (prefixes); i++)
    {
      WgSpan remaining;

      if (i > 0
          && (text.length < 2 || text.text[0] != prefixes[i].symbol[0]
              || !wg_span_starts_with (text, prefixes[i].symbol)))
        continue;
      remaining = wg_span_skip (text, strlen (prefixes[i].symbol));
      for (gsize j = 0; j < G_N_ELEMENTS (unit_names) && remaining.length > 0; j++)
        if (remaining.text[0] == unit_names[j].symbol[0]
            && wg_span_equals_text (remaining, unit_names[j].symbol))
          {
            *exponent = prefixes[i].exponent;
            return &unit_names[j];
          }
    }
  return NULL;
}

/* Also accepts uppercase headers, in which "MS" is a millisecond and "MBYTE" is a megabyte. */
static const UnitName *
find_unit (WgSpan text, int *exponent)
{
  const UnitName *unit_name = find_unit_exact (text, exponent);
  char lowercase[MAX_UNIT_LENGTH];

  if (unit_name != NULL || text.length == 0 || text.length > sizeof lowercase)
    return unit_name;
  for (gsize i = 0; i < text.length; i++)
    lowercase[i] = g_ascii_tolower (text.text[i]);
  unit_name = find_unit_exact ((WgSpan){ lowercase, text.length }, exponent);
  if (unit_name != NULL && g_str_equal (unit_name->base, "s"))
    return unit_name;
  lowercase[0] = g_ascii_toupper (lowercase[0]);
  *exponent = 0;
  return unit_name != NULL && wg_span_equals_ignore_case (text, unit_name->symbol)
             ? unit_name
             : find_unit_exact ((WgSpan){ lowercase, text.length }, exponent);
}

/* Parses a unit with an IEC prefix, such as "MiB", as the unit with the corresponding SI prefix. */
static const UnitName *
find_binary_unit (WgSpan text, int *exponent)
{
  char si_unit[MAX_UNIT_LENGTH];

  if (text.length < 3 || text.length > sizeof si_unit || strchr ("KMGTkmgt", text.text[0]) == NULL
      || g_ascii_strncasecmp (text.text + 1, "iB", 2) != 0)
    return NULL;
  si_unit[0] = g_ascii_toupper (text.text[0]);
  si_unit[1] = 'B';
  memcpy (si_unit + 2, text.text + 3, text.length - 3);
  return find_unit_exact ((WgSpan){ si_unit, text.length - 1 }, exponent);
}

static const char *
build_quotient_name (const UnitName *unit_name, WgSpan numerator, const UnitName *denominator_unit,
                     WgSpan denominator)
{
  g_autofree char *name = NULL;

  if (unit_name != NULL && denominator_unit != NULL && unit_name->rate_unit != NULL
      && g_str_equal (denominator_unit->base, "s"))
    return unit_name->rate_unit;
  if (unit_name != NULL)
    numerator = wg_span_from_text (unit_name->base);
  if (denominator_unit != NULL)
    denominator = wg_span_from_text (denominator_unit->base);
  name = g_strdup_printf ("%.*s/%.*s", (int) numerator.length, numerator.text, (int) denominator.length,
                          denominator.text);
  return wg_intern_text (name);
}

gboolean
wg_unit_parse (WgSpan text, gboolean is_binary, WgUnit *unit)
{
  WgSpan numerator = text;
  gboolean is_quotient = wg_span_cut (&text, "/", &numerator);
  const UnitName *unit_name, *denominator_unit;
  int denominator_exponent = 0;

  *unit = WG_NO_UNIT;
  unit_name = find_binary_unit (numerator, &unit->exponent);
  is_binary |= unit_name != NULL;
  if (unit_name == NULL)
    unit_name = find_unit (numerator, &unit->exponent);
  for (; is_binary && unit_name != NULL && unit_name->base[0] == 'B' && unit->exponent > 0;
       unit->exponent -= 3)
    unit->factor *= 1024;
  if (!is_quotient)
    {
      unit->base = unit_name != NULL ? unit_name->base : wg_intern_span (numerator);
      return unit_name != NULL || numerator.length == 0;
    }

  denominator_unit = find_unit (text, &denominator_exponent);
  unit->exponent -= denominator_exponent;
  unit->base = build_quotient_name (unit_name, numerator, denominator_unit, text);
  return unit_name != NULL && denominator_unit != NULL;
}
