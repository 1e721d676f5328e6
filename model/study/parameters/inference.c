/* A path has one segment for each directory level, and one for the file name. A segment consists of pairs,
 * such as "n=1024" or "n1024", and the remaining words. Each of these that varies is a parameter. */
#include "model/study/parameters/inference.h"

#include "model/base/common-words.h"
#include "model/study/parameters/file-paths.h"
#include "model/study/parameters/path-pattern.h"
#include "model/study/parameters/vocabulary.h"

#define DELIMITERS "-_, "
#define NUMBER "\\d+(?:\\.\\d+)?(?:e[-+]?\\d+)?"
/* Group 1 is the key and group 2 the value. A value ends before the next key. */
#define EXPLICIT_PAIR "([A-Za-z]\\w*)=(-?" NUMBER "(?=[-_, ]|$)|[^=, ]+?(?=[-_][A-Za-z][A-Za-z0-9]*=|[, ]|$))"
#define NUMERIC_PAIR "(?<![^-_, ])([A-Za-z]+)[-_]?(" NUMBER ")(?=[-_, ]|$)"
#define BARE_NUMBER "(?<![^-_, ])()(" NUMBER ")(?=[-_, ]|$)"

#define CONFIG_NAME "config"
#define BENCHMARK_NAME "benchmark"
#define NUMBER_NAME "number"

/* The fraction of the combinations of two parameters that must exist for a name to be split into them. */
#define MIN_GRID_DENSITY 0.75

typedef struct
{
  const WgStudy *study;
  GArray *runs;       /* indices of the runs in study->runs */
  GArray *parameters; /* WgParameter */
  GArray *unnamed;    /* indices of the parameters that consist of words */
  gboolean is_stem_constant;
  guint n_stem_words; /* the number of trailing elements of @unnamed that come from the file name */
} Inference;

#define get_run_index(inference, i) g_array_index ((inference)->runs, guint, i)
#define get_parameter(inference, i) (&g_array_index ((inference)->parameters, WgParameter, i))

/* Returns the number of distinct @values of the runs of @inference. A missing value counts as one. */
static guint
count_distinct (const Inference *inference, const WgValue *values)
{
  g_autoptr (GHashTable) distinct = g_hash_table_new (g_int64_hash, g_int64_equal);

  for (guint i = 0; i < inference->runs->len; i++)
    g_hash_table_add (distinct, (gpointer) &values[get_run_index (inference, i)]);
  return g_hash_table_size (distinct);
}

/* The occurrences of one key in a segment. */
typedef struct
{
  WgValue *values; /* by run index */
  guint count;
  gboolean is_repeated; /* within one run */
} Key;

static void
free_key (gpointer data)
{
  g_free (((Key *) data)->values);
  g_free (data);
}

static const char *
fetch_key_name (const GMatchInfo *match)
{
  g_autofree char *name = g_match_info_fetch (match, 1);

  return wg_intern_text (name[0] != '\0' ? name : NUMBER_NAME);
}

static gboolean
remove_pair (const GMatchInfo *match, GString *result, gpointer keys)
{
  g_autofree char *text = g_match_info_fetch (match, 0);

  if (!g_hash_table_contains (keys, fetch_key_name (match)))
    g_string_append (result, text);
  return FALSE;
}

/* Limits the memory for names that all have different keys. */
#define MAX_KEYS 32

static void
collect_pairs (const Inference *inference, const GRegex *regex, const char *text, guint run, GHashTable *keys,
               GPtrArray *names)
{
  g_autoptr (GMatchInfo) match = NULL;

  for (g_regex_match (regex, text, 0, &match); g_match_info_matches (match); g_match_info_next (match, NULL))
    {
      g_autofree char *value = g_match_info_fetch (match, 2);
      const char *name = fetch_key_name (match);
      Key *key = g_hash_table_lookup (keys, name);

      if (key == NULL && names->len == MAX_KEYS)
        continue;
      if (key == NULL)
        {
          key = g_new0 (Key, 1);
          key->values = g_new0 (WgValue, inference->study->runs->len);
          g_hash_table_insert (keys, (gpointer) name, key);
          g_ptr_array_add (names, (gpointer) name);
        }
      key->is_repeated |= key->values[run] != WG_VALUE_MISSING;
      key->values[run] = wg_parameter_value_from_span (wg_span_from_text (value));
      key->count++;
    }
}

/* Adds a parameter for each key of the pairs that match @expression, and removes those pairs from @texts.
 * Unless @is_explicit, every run must have the key: "bigL1" beside "base" is a word. */
static void
extract_pairs (Inference *inference, char **texts, const char *expression, gboolean is_explicit)
{
  g_autoptr (GRegex) regex = g_regex_new (expression, 0, 0, NULL);
  g_autoptr (GHashTable) keys = g_hash_table_new_full (NULL, NULL, NULL, free_key);
  g_autoptr (GPtrArray) names = g_ptr_array_new ();

  for (guint i = 0; i < inference->runs->len; i++)
    collect_pairs (inference, regex, texts[i], get_run_index (inference, i), keys, names);
  for (guint i = 0; i < names->len; i++)
    {
      Key *key = g_hash_table_lookup (keys, names->pdata[i]);
      WgParameter parameter = { .default_name = names->pdata[i] };

      if (key->is_repeated || (!is_explicit && key->count < inference->runs->len))
        g_hash_table_remove (keys, names->pdata[i]);
      else if (count_distinct (inference, key->values) > 1)
        {
          parameter.values = g_steal_pointer (&key->values);
          g_array_append_val (inference->parameters, parameter);
        }
    }
  for (guint i = 0; i < inference->runs->len && g_hash_table_size (keys) > 0; i++)
    {
      g_autofree char *text = texts[i];

      texts[i] = g_regex_replace_eval (regex, text, -1, 0, 0, remove_pair, keys, NULL);
    }
}

static WgSpan
trim_delimiters (WgSpan text)
{
  while (text.length > 0 && strchr (DELIMITERS, text.text[0]) != NULL)
    text = wg_span_skip (text, 1);
  while (text.length > 0 && strchr (DELIMITERS, text.text[text.length - 1]) != NULL)
    text.length--;
  return text;
}

static void
add_word_parameter (Inference *inference, WgValue *values)
{
  g_array_append_val (inference->unnamed, inference->parameters->len);
  g_array_append_vals (inference->parameters, &(WgParameter){ .values = values }, 1);
}

/* Splits @words at their first delimiter or, with @is_last, at their last one. Adds the parts as two
 * parameters if they form a grid, as in "bfs_base", "bfs_gto", "lud_base" and "lud_gto". */
static gboolean
extract_word_grid (Inference *inference, const WgSpan *words, gboolean is_last)
{
  g_autofree WgValue *prefixes = g_new0 (WgValue, inference->study->runs->len);
  g_autofree WgValue *suffixes = g_new0 (WgValue, inference->study->runs->len);
  guint n_prefixes, n_suffixes;

  for (guint i = 0; i < inference->runs->len; i++)
    {
      gsize offset = 0;

      for (gsize j = 1; j + 1 < words[i].length && (is_last || offset == 0); j++)
        offset = strchr (DELIMITERS, words[i].text[j]) != NULL ? j : offset;
      if (offset == 0)
        return FALSE;
      prefixes[get_run_index (inference, i)] = wg_value_from_span ((WgSpan){ words[i].text, offset });
      suffixes[get_run_index (inference, i)] = wg_value_from_span (wg_span_skip (words[i], offset + 1));
    }
  n_prefixes = count_distinct (inference, prefixes);
  n_suffixes = count_distinct (inference, suffixes);
  if (MIN (n_prefixes, n_suffixes) < 2 || inference->runs->len <= MIN_GRID_DENSITY * n_prefixes * n_suffixes)
    return FALSE;
  add_word_parameter (inference, g_steal_pointer (&prefixes));
  add_word_parameter (inference, g_steal_pointer (&suffixes));
  return TRUE;
}

/* Adds the words that differ between @texts as a parameter, if several runs share a value or the file names
 * do not distinguish the runs. Otherwise the parameter would only repeat the run name. */
static void
extract_words (Inference *inference, char **texts)
{
  g_autofree WgValue *values = g_new0 (WgValue, inference->study->runs->len);
  g_autofree WgSpan *words = g_new (WgSpan, inference->runs->len);
  gboolean equals_run_name = TRUE;
  guint n_distinct;

  for (guint i = 0; i < inference->runs->len; i++)
    words[i] = trim_delimiters (wg_span_from_text (texts[i]));
  wg_remove_common_words (words, inference->runs->len);
  for (guint i = 0; i < inference->runs->len; i++)
    {
      guint run = get_run_index (inference, i);

      values[run] = wg_value_from_span (words[i]);
      equals_run_name &= wg_study_get_run (inference->study, run)->is_directory;
    }
  n_distinct = count_distinct (inference, values);
  if (n_distinct == inference->runs->len && !inference->is_stem_constant)
    {
      if (!extract_word_grid (inference, words, TRUE))
        extract_word_grid (inference, words, FALSE);
    }
  else if (n_distinct > 1 && (n_distinct < inference->runs->len || !equals_run_name))
    add_word_parameter (inference, g_steal_pointer (&values));
}

static gboolean
are_texts_equal (char **texts)
{
  for (char **text = texts; *text != NULL; text++)
    if (!g_str_equal (*text, texts[0]))
      return FALSE;
  return TRUE;
}

static gboolean
are_texts_distinct (char **texts)
{
  g_autoptr (GHashTable) distinct = g_hash_table_new (g_str_hash, g_str_equal);

  for (char **text = texts; *text != NULL; text++)
    if (!g_hash_table_add (distinct, *text))
      return FALSE;
  return TRUE;
}

/* A number without a key is only part of a name if the other words identify each run, as in "2022-julia" and
 * "2025-triton". */
static void
extract_bare_number (Inference *inference, char **texts)
{
  g_autoptr (GRegex) regex = g_regex_new (BARE_NUMBER, 0, 0, NULL);
  g_auto (GStrv) words = g_new0 (char *, inference->runs->len + 1);

  for (guint i = 0; i < inference->runs->len; i++)
    words[i] = g_regex_replace_literal (regex, texts[i], -1, 0, "", 0, NULL);
  if (!are_texts_distinct (words))
    extract_pairs (inference, texts, BARE_NUMBER, FALSE);
}

/* @texts has the segment of each run, and is modified. */
static void
add_segment (Inference *inference, char **texts)
{
  if (are_texts_equal (texts))
    return;
  extract_pairs (inference, texts, EXPLICIT_PAIR, TRUE);
  extract_pairs (inference, texts, NUMERIC_PAIR, FALSE);
  extract_bare_number (inference, texts);
  extract_words (inference, texts);
}

/* Levels correspond only between paths of equal depth. Of other paths, only the explicit pairs are used. */
static void
add_directories (Inference *inference)
{
  g_autoptr (GPtrArray) paths = g_ptr_array_new_with_free_func ((GDestroyNotify) g_strfreev);
  g_auto (GStrv) texts = g_new0 (char *, inference->runs->len + 1);
  gboolean has_equal_depths = TRUE;

  for (guint i = 0; i < inference->runs->len; i++)
    {
      const WgRun *run = wg_study_get_run (inference->study, get_run_index (inference, i));

      g_ptr_array_add (
          paths, g_strsplit (g_hash_table_lookup (inference->study->directory_paths, run->files->pdata[0]),
                             "/", -1));
      has_equal_depths &= g_strv_length (paths->pdata[i]) == g_strv_length (paths->pdata[0]);
      texts[i] = g_strjoinv (" ", paths->pdata[i]);
    }
  if (!has_equal_depths)
    extract_pairs (inference, texts, EXPLICIT_PAIR, TRUE);
  for (guint level = 0; has_equal_depths && ((GStrv) paths->pdata[0])[level] != NULL; level++)
    {
      for (guint i = 0; i < inference->runs->len; i++)
        {
          const char *component = ((GStrv) paths->pdata[i])[level];

          g_free (texts[i]);
          texts[i] = wg_text_matches_any_glob (component, WG_NAMES ("*.zip", "*.tar", "*.tar.*", "*.tgz"))
                         ? wg_file_name_get_stem (component)
                         : g_strdup (component);
        }
      add_segment (inference, texts);
    }
}

static GStrv
list_stems (const Inference *inference)
{
  GStrv stems = g_new0 (char *, inference->runs->len + 1);

  for (guint i = 0; i < inference->runs->len; i++)
    {
      const WgRun *run = wg_study_get_run (inference->study, get_run_index (inference, i));

      stems[i] = wg_file_name_get_stem (run->is_directory ? "" : ((WgFile *) run->files->pdata[0])->name);
    }
  return stems;
}

/* Returns the number of unnamed parameters with a value that satisfies @is_match. Stores the index of the
 * first in @index, if there is one. */
static guint
find_unnamed (const Inference *inference, gboolean (*is_match) (const char *value), guint *index)
{
  guint count = 0;

  for (guint i = 0; i < inference->unnamed->len; i++)
    {
      const WgValue *values = get_parameter (inference, g_array_index (inference->unnamed, guint, i))->values;
      gboolean has_match = FALSE;

      for (guint j = 0; j < inference->runs->len && !has_match; j++)
        has_match = is_match (wg_value_to_text (values[get_run_index (inference, j)]));
      if (has_match && count++ == 0)
        *index = i;
    }
  return count;
}

/* Stores the index of the configuration among at least two unnamed parameters in @index. Returns TRUE if a
 * known word identifies it. Otherwise only the position counts, so that adding runs does not swap the names:
 * a file in a directory is a benchmark in a configuration, and in all other paths the configuration comes
 * last. */
static gboolean
find_config (const Inference *inference, guint *index)
{
  guint last = inference->unnamed->len - 1, benchmark_index = 0, n_configs;

  *index = inference->n_stem_words == 1 ? last - 1 : last;
  n_configs = find_unnamed (inference, wg_is_config_name, index);
  if (n_configs == 1)
    return TRUE;
  if (find_unnamed (inference, wg_is_benchmark_name, &benchmark_index) == 1)
    {
      *index = benchmark_index == last ? last - 1 : last;
      return TRUE;
    }
  if (n_configs == 0)
    find_unnamed (inference, wg_has_config_word, index);
  return FALSE;
}

/* The last parameter other than the configuration is the benchmark. That of a campaign is its application
 * only if the configuration is certain, because different applications are pooled. */
static void
name_word_parameters (const Inference *inference, gboolean for_campaigns)
{
  GArray *unnamed = inference->unnamed;
  guint config_index;
  gboolean is_application;

  for (guint i = 0; i < unnamed->len; i++)
    get_parameter (inference, g_array_index (unnamed, guint, i))->default_name = wg_intern_text (CONFIG_NAME);
  if (unnamed->len < 2)
    return;
  is_application = find_config (inference, &config_index) && for_campaigns && unnamed->len == 2
                   && !wg_study_has_values (inference->study, WG_TABLE_HAS_OUTCOMES, WG_DIMENSION_APP);
  g_array_remove_index (unnamed, config_index);
  get_parameter (inference, g_array_index (unnamed, guint, unnamed->len - 1))->default_name =
      wg_intern_text (is_application ? WG_DIMENSION_APP : BENCHMARK_NAME);
  for (guint i = 0; i + 1 < unnamed->len; i++)
    get_parameter (inference, g_array_index (unnamed, guint, i))->default_name =
        wg_intern_text ("experiment");
}

void
wg_infer_parameters (const WgStudy *study, gboolean for_campaigns, GArray *parameters)
{
  g_autoptr (GArray) runs = g_array_new (FALSE, FALSE, sizeof (guint));
  g_autoptr (GArray) unnamed = g_array_new (FALSE, FALSE, sizeof (guint));
  g_auto (GStrv) stems = NULL;
  Inference inference = { study, runs, parameters, unnamed };
  guint n_directory_words;

  for (guint i = 0; i < study->runs->len; i++)
    if (wg_run_is_campaign (wg_study_get_run (study, i)) == for_campaigns)
      g_array_append_val (runs, i);
  if (runs->len < 2)
    return;
  stems = list_stems (&inference);
  inference.is_stem_constant = are_texts_equal (stems);
  add_directories (&inference);
  n_directory_words = unnamed->len;
  add_segment (&inference, stems);
  inference.n_stem_words = unnamed->len - n_directory_words;
  name_word_parameters (&inference, for_campaigns);
}
