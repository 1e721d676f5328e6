/* Infers from names and dictionaries what a user would compare, and in which direction. */
#include "model/analysis/compare/comparison-private.h"
#include "model/analysis/factors.h"
#include "model/gpu/kernel-name.h"

/* A column with more values is a result or an identifier. */
#define MAX_COLUMN_VALUES 24

const WgTableFlags wg_compared_table_flags[] = { WG_TABLE_HAS_LAUNCHES, WG_TABLE_HAS_MEASUREMENTS,
                                                 WG_TABLE_HAS_LINES, WG_TABLE_HAS_OUTCOMES, 0 };

static const char *const *const old_words = WG_NAMES ("old", "orig", "ref", "unoptimized", "unhardened");
static const char *const *const new_words =
    WG_NAMES ("after", "new", "opt", "optimized", "optimised", "fixed", "hardened", "protected");

/* Words are separated by any character that is not a letter, and by the humps of camel case. */
static gboolean
has_any_word (WgValue value, const char *const *words)
{
  for (const char *start = wg_value_to_text (value), *end; *start != '\0'; start = end)
    {
      g_autofree char *word = NULL;

      for (end = start + 1; g_ascii_isalpha (*start) && g_ascii_isalpha (*end)
                            && !(g_ascii_isupper (*end) && g_ascii_islower (end[-1]));)
        end++;
      word = g_ascii_strdown (start, end - start);
      if (g_strv_contains (words, word))
        return TRUE;
    }
  return FALSE;
}

gboolean
wg_value_names_baseline (WgValue value)
{
  return has_any_word (value, wg_reference_names) || has_any_word (value, old_words);
}

static gboolean
differ_only_in_numbers (const char *first, const char *second)
{
  while (*first != '\0' && (*first == *second || (g_ascii_isdigit (*first) && g_ascii_isdigit (*second))))
    {
      first += MAX (strspn (first, "0123456789"), 1);
      second += MAX (strspn (second, "0123456789"), 1);
    }
  return *first == '\0' && *second == '\0';
}

/* Returns TRUE for "lud_dmr" and "lud". */
static gboolean
extends_name (const char *text, const char *name)
{
  return g_str_has_prefix (text, name) && !g_ascii_isalnum (text[strlen (name)]);
}

int
wg_infer_order_from_names (WgValue first, WgValue second)
{
  const char *first_text = wg_value_to_text (first), *second_text = wg_value_to_text (second);
  int order = wg_value_names_baseline (first) - wg_value_names_baseline (second);

  if (order == 0)
    order = has_any_word (second, new_words) - has_any_word (first, new_words);
  if (order == 0
      && ((wg_value_is_number (first) && wg_value_is_number (second))
          || differ_only_in_numbers (first_text, second_text)))
    order = wg_value_compare (first, second) < 0 ? 1 : -1;
  return order != 0 ? order : extends_name (second_text, first_text) - extends_name (first_text, second_text);
}

/* Counts the values of @dimension up to a limit, without the names of copies. */
static guint
count_values (const WgStudy *study, WgTableFlags table_flag, const char *dimension, gboolean *has_baseline)
{
  g_autoptr (WgTuples) values = wg_study_list_values (study, table_flag, dimension, MAX_COLUMN_VALUES + 1);
  guint count = 0;

  for (guint i = 0; i < values->length; i++)
    {
      WgValue value = wg_tuples_get (values, i)[0];

      count +=
          !wg_dimension_get_info (dimension)->is_kernel_name || !wg_symbol_is_copy (wg_value_to_text (value));
      if (has_baseline != NULL)
        *has_baseline |= wg_value_names_baseline (value);
    }
  return count;
}

static void
add_dimension (GPtrArray *names, const WgStudy *study, WgTableFlags table_flag, const char *name)
{
  if (!g_ptr_array_find (names, wg_intern_text (name), NULL)
      && count_values (study, table_flag, name, NULL) > 1)
    g_ptr_array_add (names, (gpointer) wg_intern_text (name));
}

/* Adds the columns of the user's tables whose values repeat. */
static void
add_columns (GPtrArray *names, const WgStudy *study, WgTableFlags table_flag)
{
  g_autoptr (GPtrArray) columns = wg_study_list_dimensions (study, table_flag);
  guint record_count = 0;

  for (guint i = 0; i < study->tables->len; i++)
    if (wg_table_has_flag (wg_study_get_table (study, i), table_flag))
      record_count = MAX (record_count, wg_study_get_table (study, i)->n_records);
  for (guint i = 0; i < columns->len; i++)
    {
      const char *name = columns->pdata[i];

      if (!wg_is_standard_dimension (name) && !wg_dimension_is_repetition (name)
          && !g_str_equal (name, WG_DIMENSION_VERDICT)
          && count_values (study, table_flag, name, NULL) <= MIN (MAX_COLUMN_VALUES, record_count / 2))
        add_dimension (names, study, table_flag, name);
    }
}

static void
add_dimensions (GPtrArray *names, const WgStudy *study, WgTableFlags table_flag)
{
  g_autoptr (GArray) factors = wg_study_list_factors (study, table_flag, WG_NAMES (NULL));

  if (count_values (study, table_flag, WG_DIMENSION_RUN, NULL) == 2)
    add_dimension (names, study, table_flag, WG_DIMENSION_RUN);
  for (guint i = 0; i < factors->len; i++)
    {
      const char *name = g_array_index (factors, WgFactor, i).name;
      gboolean is_configuration = g_str_equal (name, "config");

      count_values (study, table_flag, name, &is_configuration);
      if (is_configuration)
        add_dimension (names, study, table_flag, name);
    }
  add_dimension (names, study, table_flag, WG_DIMENSION_CONDITION);
  for (guint i = 0; i < factors->len; i++)
    if (!g_array_index (factors, WgFactor, i).is_numeric)
      add_dimension (names, study, table_flag, g_array_index (factors, WgFactor, i).name);
  /* In a sweep over sizes, the kernels are the competing implementations. */
  if (factors->len > 0)
    add_dimension (names, study, table_flag, WG_DIMENSION_KERNEL);
  for (guint i = 0; i < factors->len; i++)
    add_dimension (names, study, table_flag, g_array_index (factors, WgFactor, i).name);
  for (const char *const *name = WG_NAMES (WG_DIMENSION_RUN, WG_DIMENSION_MODEL, WG_DIMENSION_GROUP,
                                           WG_DIMENSION_APP, WG_DIMENSION_KERNEL, WG_DIMENSION_DEVICE);
       *name != NULL; name++)
    add_dimension (names, study, table_flag, *name);
  if ((table_flag & (WG_TABLE_HAS_MEASUREMENTS | WG_TABLE_HAS_OUTCOMES)) != 0)
    add_columns (names, study, table_flag);
}

GPtrArray *
wg_study_list_compared_dimensions (const WgStudy *study)
{
  GPtrArray *names = g_ptr_array_new ();

  for (const WgTableFlags *table_flag = wg_compared_table_flags; *table_flag != 0; table_flag++)
    add_dimensions (names, study, *table_flag);
  return names;
}
