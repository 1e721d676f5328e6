#include "model/parse/number/number.h"

#include <math.h>

#include "model/base/decimal.h"
#include "model/parse/number/digits.h"
#include "model/parse/text/line-reader.h"
#include "model/parse/text/row.h"

/* An integer with this many digits is an exact double, so scaling it by an exact power of ten rounds
 * correctly. */
#define MAX_EXACT_DIGITS 15
#define MAX_NUMBER_BYTES 400
#define MAX_SAMPLED_LINES 400
#define UNIT_CACHE_BITS 6

const double wg_powers_of_ten[] = { 1e0,  1e1,  1e2,  1e3,  1e4,  1e5,  1e6,  1e7,  1e8,  1e9,  1e10, 1e11,
                                    1e12, 1e13, 1e14, 1e15, 1e16, 1e17, 1e18, 1e19, 1e20, 1e21, 1e22 };

static inline gboolean
is_digit (char c)
{
  return (guchar) (c - '0') <= 9;
}

G_ALWAYS_INLINE static inline const char *
consume_digits (const char *c, const char *end, guint64 *digits)
{
  guint64 total = *digits;

  for (; c < end && is_digit (*c); c++)
    total = total * 10 + (*c - '0');
  *digits = total;
  return c;
}

/* Like consume_digits(), but eight digits at a time. The eight bytes before @end must be readable. */
G_ALWAYS_INLINE static inline const char *
consume_digit_words (const char *c, const char *end, guint64 *digits)
{
  static const guint32 scales[] = { 1, 10, 100, 1000, 10000, 100000, 1000000, 10000000, 100000000 };

  for (guint count = 8; count == 8 && c < end; c += count)
    {
      const char *from = MIN (c, end - 8);
      guint64 word = (wg_load_word (from) >> 8 * (c - from)) ^ WG_BROADCAST_BYTE ('0');
      guint64 non_digits = wg_word_find_non_digits (word, 10);

      count = non_digits != 0 ? __builtin_ctzll (non_digits) / 8 : 8;
      if (count > 0)
        *digits = *digits * scales[count] + wg_word_combine_digits (word << (64 - 8 * count), 10);
    }
  return c;
}

/* Scales @digits (at most MAX_EXACT_DIGITS) into *@value. Returns FALSE if one correctly rounded operation
 * cannot compute it, or if the point could be a grouping mark. */
static inline gboolean
scale_digits (guint64 digits, int n_decimals, const WgDialect *dialect, const WgUnit *unit, double *value)
{
  int exponent = unit->exponent - n_decimals;

  if (ABS (exponent) > WG_MAX_EXACT_EXPONENT
      || (dialect->decimal_mark != WG_DECIMAL_POINT && n_decimals == 3))
    return FALSE;
  *value = (exponent < 0 ? (gint64) digits / wg_powers_of_ten[-exponent]
                         : (gint64) digits * wg_powers_of_ten[exponent])
           * unit->factor;
  return TRUE;
}

typedef struct
{
  guint64 inline_key;
  gsize length;
  gboolean is_unit;
  WgUnit unit;
} UnitCacheEntry;

gboolean
wg_unit_parse_cached (WgSpan text, gboolean is_binary, WgUnit *unit)
{
  static _Thread_local UnitCacheEntry cache[2][1 << UNIT_CACHE_BITS];
  UnitCacheEntry *entry;
  guint64 inline_key;

  if (text.length == 0 || text.length > sizeof inline_key)
    return wg_unit_parse (text, is_binary, unit);
  inline_key = wg_span_to_inline_key (text).first;
  entry = &cache[is_binary][inline_key * WG_HASH_FACTOR >> (64 - UNIT_CACHE_BITS)];
  if (entry->inline_key != inline_key || entry->length != text.length)
    {
      *entry = (UnitCacheEntry){ inline_key, text.length };
      entry->is_unit = wg_unit_parse (text, is_binary, &entry->unit);
    }
  *unit = entry->unit;
  return entry->is_unit;
}

/* Accepts @suffix only if it is empty or a known unit, so that "3rd" and "12abc" are not numbers. */
static inline gboolean
parse_unit_suffix (WgSpan suffix, const WgDialect *dialect, WgUnit *unit)
{
  WgUnit cell_unit;

  if (suffix.length == 0)
    return TRUE;
  if (is_digit (suffix.text[0]) || suffix.text[suffix.length - 1] == ' '
      || !wg_unit_parse_cached (suffix, dialect->is_binary != FALSE, &cell_unit))
    return FALSE;
  *unit = cell_unit;
  return TRUE;
}

/* Fast path: digits, an optional decimal point and an optional unit. */
G_ALWAYS_INLINE static inline gboolean
parse_simple_number (WgSpan cell, const WgDialect *dialect, WgUnit *unit, double *value)
{
  const char *end = wg_span_get_end (cell);
  guint64 digits = 0;
  const char *point = cell.length >= 8 ? consume_digit_words (cell.text, end, &digits)
                                       : consume_digits (cell.text, end, &digits);
  const char *digits_end = point == end || *point != '.' ? point
                           : cell.length >= 8            ? consume_digit_words (point + 1, end, &digits)
                                                         : consume_digits (point + 1, end, &digits);
  int n_decimals = digits_end > point ? digits_end - point - 1 : 0;

  if (point == cell.text || point - cell.text + n_decimals > MAX_EXACT_DIGITS)
    return FALSE;
  if (digits_end < end && (*digits_end < 'A' ? *digits_end != '%' : (*digits_end | 0x20) == 'e'))
    return FALSE;
  return parse_unit_suffix (wg_span_from_range (digits_end, end), dialect, unit)
         && scale_digits (digits, n_decimals, dialect, unit, value);
}

static gsize
get_grouping_mark_length (WgSpan text)
{
  static const char *const marks[] = { "'", " ", "\u00a0", "\u202f", "\u2019" };

  for (gsize i = 0; i < G_N_ELEMENTS (marks); i++)
    if (wg_span_starts_with (text, marks[i]))
      return strlen (marks[i]);
  return 0;
}

/* The leading digits of a cell and the decimal or grouping marks between them. */
typedef struct
{
  char digits[MAX_NUMBER_BYTES + 16];
  guint n_digits;
  guint n_marks;
  char first_mark, last_mark; /* ' ' represents every mark that can only be a grouping mark */
  guint first_group_length, last_group_length,
      previous_group_length;   /* digit counts before the first mark, after the last mark, and before the last
                                  mark */
  gboolean has_regular_groups; /* the groups before the last have two or three digits and use the same mark */
} DigitSequence;

static void
consume_digit_sequence (WgSpan *text, DigitSequence *sequence)
{
  sequence->n_digits = sequence->n_marks = sequence->first_group_length = sequence->last_group_length =
      sequence->previous_group_length = 0;
  sequence->first_mark = sequence->last_mark = '\0';
  sequence->has_regular_groups = TRUE;

  for (;;)
    {
      const WgSpan group = *text;
      char *digits = sequence->digits + sequence->n_digits;
      guint count = 0, limit = MIN (group.length, MAX_NUMBER_BYTES - sequence->n_digits);
      gsize length;
      char c;

      for (; count < limit && is_digit (group.text[count]); count++)
        digits[count] = group.text[count];
      sequence->n_digits += count;
      sequence->last_group_length = count;
      *text = wg_span_skip (group, count);
      if (count == limit)
        return;

      c = text->text[0];
      length = c == '.' || c == ',' ? 1 : get_grouping_mark_length (*text);
      if (length == 0 || length >= text->length || !is_digit (text->text[length]))
        return;
      sequence->has_regular_groups &=
          sequence->n_marks == 0
          || (sequence->last_mark == sequence->first_mark && (count == 2 || count == 3));
      sequence->last_mark = c == '.' || c == ',' ? c : ' ';
      if (sequence->n_marks++ == 0)
        {
          sequence->first_mark = sequence->last_mark;
          sequence->first_group_length = count;
        }
      sequence->previous_group_length = count;
      *text = wg_span_skip (*text, length);
    }
}

static gboolean
has_valid_first_group (const DigitSequence *sequence)
{
  return sequence->first_group_length >= 1 && sequence->first_group_length <= 3 && sequence->digits[0] != '0';
}

static gboolean
is_ambiguous (const DigitSequence *sequence)
{
  return sequence->n_marks == 1 && sequence->last_mark != ' ' && sequence->last_group_length == 3
         && has_valid_first_group (sequence);
}

/* Returns the number of digits after the decimal mark, or -1 if the marks are invalid or ambiguous. */
static int
count_decimals (const DigitSequence *sequence, WgDecimalMark mark)
{
  gboolean is_grouped = sequence->has_regular_groups && has_valid_first_group (sequence);

  if (sequence->n_marks == 0)
    return 0;
  if (is_ambiguous (sequence))
    return mark == WG_DECIMAL_UNKNOWN                                   ? -1
           : (mark == WG_DECIMAL_COMMA) == (sequence->last_mark == ',') ? 3
                                                                        : 0;
  if (sequence->last_mark == ' ' || (sequence->n_marks > 1 && sequence->last_mark == sequence->first_mark))
    return is_grouped && sequence->last_mark == sequence->first_mark && sequence->last_group_length == 3 ? 0
                                                                                                         : -1;
  return sequence->n_marks == 1 || (is_grouped && sequence->previous_group_length == 3)
             ? (int) sequence->last_group_length
             : -1;
}

static gboolean
consume_sign (WgSpan *text)
{
  gsize length = wg_span_starts_with (*text, "−") ? strlen ("−") : (gsize) wg_span_starts_with (*text, "-");

  *text = wg_span_skip (*text, length > 0 ? length : (gsize) wg_span_starts_with (*text, "+"));
  return length > 0;
}

static gboolean
consume_exponent (WgSpan *text, int *exponent)
{
  WgSpan remaining = wg_span_skip (*text, 1);
  gboolean is_negative;
  guint64 digits = 0;
  const char *digits_end;

  if (text->length == 0 || (text->text[0] | 0x20) != 'e')
    return FALSE;
  is_negative = consume_sign (&remaining);
  digits_end =
      consume_digits (remaining.text, MIN (wg_span_get_end (remaining), remaining.text + 5), &digits);
  if (digits_end == remaining.text)
    return FALSE;
  *exponent = is_negative ? -(int) digits : (int) digits;
  *text = wg_span_from_range (digits_end, wg_span_get_end (remaining));
  return TRUE;
}

static gboolean
parse_formatted_number (WgSpan text, const WgDialect *dialect, WgUnit *unit, double *value)
{
  gboolean is_negative = consume_sign (&text);
  int exponent = 0;
  int n_decimals;
  guint64 digits = 0;
  DigitSequence sequence;

  consume_digit_sequence (&text, &sequence);
  n_decimals = consume_exponent (&text, &exponent) && sequence.n_marks == 1 && sequence.last_mark != ' '
                   ? (int) sequence.last_group_length
                   : count_decimals (&sequence, dialect->decimal_mark);
  text = wg_span_trim (text);
  /* Nsight Compute appends the list or count of a value's instances. */
  if (text.length > 0 && (text.text[0] == '(' || text.text[0] == '{'))
    text = WG_EMPTY_SPAN;
  if (sequence.n_digits == 0 || n_decimals < 0 || !parse_unit_suffix (text, dialect, unit))
    return FALSE;

  consume_digits (sequence.digits, sequence.digits + sequence.n_digits, &digits);
  if (sequence.n_digits > MAX_EXACT_DIGITS
      || !scale_digits (digits, n_decimals - exponent, &(WgDialect){ 0 }, unit, value))
    {
      int length = sequence.n_digits
                   + g_snprintf (sequence.digits + sequence.n_digits, 16, "e%d",
                                 exponent + unit->exponent - n_decimals);

      wg_decimal_parse (sequence.digits, sequence.digits + length, value);
      *value *= unit->factor;
    }
  *value = is_negative ? -*value : *value;
  return TRUE;
}

static gboolean
parse_keyword (WgSpan cell, const WgDialect *dialect, WgUnit *unit, double *value)
{
  static const char *const missing_markers[] = { "",           "-",        "--",   "n/a",  "na",
                                                 "#n/a",       "nan",      "-nan", "nan%", "-nan%",
                                                 "(!) nan",    "(!) n/a",  "none", "null", "no data",
                                                 "<overflow>", "<invalid>" };
  WgSpan level;

  *value = NAN;
  for (gsize i = 0; i < G_N_ELEMENTS (missing_markers); i++)
    if (wg_span_equals_ignore_case (cell, missing_markers[i]))
      return TRUE;
  if (cell.text[0] == '{')
    return wg_span_ends_with (cell, "}");
  if (wg_span_equals_ignore_case (cell, "inf") || wg_span_equals_ignore_case (cell, "-inf"))
    {
      *value = cell.text[0] == '-' ? -INFINITY : INFINITY;
      return TRUE;
    }

  if (!wg_span_cut (&cell, " (", &level)
      || !wg_header_matches (level, WG_NAMES ("Idle", "Low", "Mid", "High", "Max"))
      || !wg_span_cut (&cell, ")", &level))
    return FALSE;
  *unit = (WgUnit){ "level", 0, 1 };
  return parse_simple_number (level, dialect, unit, value);
}

static G_NO_INLINE gboolean
parse_quantity_slow (WgSpan cell, const WgDialect *dialect, WgUnit *unit, double *value)
{
  cell = wg_cell_unquote (cell);
  return parse_simple_number (cell, dialect, unit, value)
         || parse_formatted_number (cell, dialect, unit, value) || parse_keyword (cell, dialect, unit, value);
}

gboolean
wg_quantity_parse (WgSpan cell, const WgDialect *dialect, WgUnit *unit, double *value)
{
  /* The cell is too long to have a single grouping mark, so a point in it is a decimal point. */
  if (cell.length > MAX_EXACT_DIGITS && unit->exponent == 0 && is_digit (cell.text[cell.length - 1])
      && wg_decimal_parse (cell.text, wg_span_get_end (cell), value) == wg_span_get_end (cell))
    {
      *value *= unit->factor;
      return TRUE;
    }
  return parse_simple_number (cell, dialect, unit, value) || parse_quantity_slow (cell, dialect, unit, value);
}

gboolean
wg_number_parse (WgSpan cell, const WgDialect *dialect, double *value)
{
  WgUnit unit = WG_NO_UNIT;

  return wg_quantity_parse (cell, dialect, &unit, value) && unit.base[0] == '\0';
}

gboolean
wg_unsigned_parse (WgSpan cell, guint base, guint64 *value)
{
  guint64 total = 0, word_value;
  gsize i = 0;

  cell = wg_cell_unquote (cell);
  if (base == 16 && cell.length > 2 && cell.text[0] == '0' && (cell.text[1] | 0x20) == 'x')
    cell = wg_span_skip (cell, 2);
  /* Sixteen digits cannot overflow. */
  for (; i + 8 <= MIN (cell.length, 16)
         && wg_word_parse_digits (wg_load_word (cell.text + i), base, &word_value) == 0;
       i += 8)
    total = total * (base == 16 ? (guint64) 1 << 32 : 100000000) + word_value;
  for (; i < cell.length; i++)
    {
      /* The low four bits of "a" and "A" are 1, and only letters have bit 6 set. */
      guint digit = (cell.text[i] & 0xf) + 9 * (cell.text[i] >> 6 & 1);

      if (!g_ascii_isxdigit (cell.text[i]) || digit >= base || !g_uint64_checked_mul (&total, total, base)
          || !g_uint64_checked_add (&total, total, digit))
        return FALSE;
    }
  *value = total;
  return cell.length > 0;
}

static gboolean
parse_digit_sequence (WgSpan cell, DigitSequence *sequence)
{
  WgUnit unit;
  int exponent;

  cell = wg_cell_unquote (cell);
  consume_sign (&cell);
  consume_digit_sequence (&cell, sequence);
  consume_exponent (&cell, &exponent);
  return sequence->n_marks > 0 && parse_unit_suffix (wg_span_trim (cell), &(WgDialect){ 0 }, &unit);
}

gboolean
wg_number_is_ambiguous (WgSpan cell)
{
  DigitSequence sequence;

  return parse_digit_sequence (cell, &sequence) && is_ambiguous (&sequence);
}

/* Returns 1 if @cell implies a decimal comma, -1 if it implies a decimal point, and 0 otherwise. */
static int
get_decimal_comma_score (WgSpan cell)
{
  DigitSequence sequence;
  int n_decimals =
      parse_digit_sequence (cell, &sequence) ? count_decimals (&sequence, WG_DECIMAL_UNKNOWN) : -1;

  /* Nsight Compute writes six decimals after a point in every locale. */
  if (n_decimals < 0 || sequence.last_mark == ' ' || (n_decimals == 6 && sequence.last_mark == '.'))
    return 0;
  return (n_decimals > 0) == (sequence.last_mark == ',') ? 1 : -1;
}

WgDecimalMark
wg_decimal_mark_detect (char separator, WgSpan lines, guint first, guint last)
{
  int comma_score = 0;
  WgSpan line;
  WgRow row;

  for (guint i = 0; i < MAX_SAMPLED_LINES && wg_block_read_line (&lines, &line); i++)
    {
      wg_row_split (&row, line, separator);
      for (guint cell = first; cell <= last && cell < row.n_cells; cell++)
        comma_score += get_decimal_comma_score (wg_row_get_raw_cells (&row, cell, cell));
    }
  return comma_score > 0 ? WG_DECIMAL_COMMA : comma_score < 0 ? WG_DECIMAL_POINT : WG_DECIMAL_UNKNOWN;
}

WgDialect
wg_dialect_detect (char separator, WgSpan lines)
{
  WgDecimalMark mark = wg_decimal_mark_detect (separator, lines, 0, G_MAXUINT);

  /* Spreadsheets use semicolons in decimal-comma locales, but some scripts also use them with a decimal
   * point. */
  return (WgDialect){ separator, mark == WG_DECIMAL_UNKNOWN && separator != ';' ? WG_DECIMAL_POINT : mark };
}
