/* Campaigns that share an application or a kernel measure different conditions of one program, such as plain
 * and hardened. Their rates are not aggregated. */
#include "model/data/grouping.h"
#include "model/study/derive/derive.h"

#define NAME_DELIMITERS "/_-. "
/* The condition of a run whose name is the common part of its set, as "lud" beside "lud_dmr". */
#define BASE_CONDITION "base"
#define MAX_CONDITION_COLUMNS 4

/* The columns of the distinct tuples of a campaign table. */
enum
{
  MODEL,
  GROUP,
  APP,
  KERNEL,
  LISTING
};

/* The first run that has an application or a kernel, within one fault model and instruction group. */
typedef struct
{
  guint run;
  WgValue listing;
} Owner;

/* Disjoint sets of the runs that share a program. */
typedef struct
{
  guint *parents;        /* by run index */
  gboolean *has_program; /* by run index: a record has an application or a kernel */
  WgTuples *keys;        /* fault model, instruction group, application, kernel */
  GArray *owners;        /* Owner, by index in @keys */
} RunSets;

static guint
find_root (const RunSets *sets, guint run)
{
  while (sets->parents[run] != run)
    run = sets->parents[run] = sets->parents[sets->parents[run]];
  return run;
}

/* Joins the set of @owner with that of the first owner of @key, unless both have the same listing. */
static void
add_key (RunSets *sets, const WgValue *key, Owner owner)
{
  guint index = wg_tuples_add (sets->keys, key);
  const Owner *first;

  if (index == sets->owners->len)
    g_array_append_val (sets->owners, owner);
  first = &g_array_index (sets->owners, Owner, index);
  if (owner.listing == WG_VALUE_MISSING || owner.listing != first->listing)
    sets->parents[find_root (sets, owner.run)] = find_root (sets, first->run);
}

static void
add_table (RunSets *sets, const WgTable *table, guint run)
{
  g_autoptr (WgTuples) tuples =
      wg_table_list_distinct (table, WG_NAMES (WG_DIMENSION_MODEL, WG_DIMENSION_GROUP, WG_DIMENSION_APP,
                                               WG_DIMENSION_KERNEL, WG_DIMENSION_FILE));
  Owner app_owner = { run };

  /* Campaigns on different kernels of one verified listing are parts of one build of the application. */
  for (guint i = 0; i < tuples->length; i++)
    {
      const WgValue *tuple = wg_tuples_get (tuples, i);

      sets->has_program[run] |= tuple[APP] != WG_VALUE_MISSING || tuple[KERNEL] != WG_VALUE_MISSING;
      if (tuple[KERNEL] != WG_VALUE_MISSING && tuple[LISTING] != WG_VALUE_MISSING)
        app_owner.listing = tuple[LISTING];
    }
  for (guint i = 0; i < tuples->length; i++)
    {
      const WgValue *tuple = wg_tuples_get (tuples, i);

      if (tuple[APP] != WG_VALUE_MISSING)
        add_key (sets, (WgValue[]){ tuple[MODEL], tuple[GROUP], tuple[APP], WG_VALUE_MISSING }, app_owner);
      if (tuple[KERNEL] != WG_VALUE_MISSING)
        add_key (sets, (WgValue[]){ tuple[MODEL], tuple[GROUP], WG_VALUE_MISSING, tuple[KERNEL] },
                 (Owner){ run });
    }
}

static gboolean
is_word_end (char character)
{
  return character == '\0' || strchr (NAME_DELIMITERS, character) != NULL;
}

/* Returns the length of the longest sequence of whole words, up to @limit bytes, with which both @a and @b
 * start or, if @is_suffix, end. */
static gsize
measure_common_words (WgSpan a, WgSpan b, gsize limit, gboolean is_suffix)
{
  gsize length = 0;

  for (gsize i = 0; i <= limit; i++)
    {
      const char *in_a = i < a.length ? &a.text[is_suffix ? a.length - 1 - i : i] : "";
      const char *in_b = i < b.length ? &b.text[is_suffix ? b.length - 1 - i : i] : "";

      if (is_word_end (*in_a) && is_word_end (*in_b))
        length = i;
      if (*in_a != *in_b || *in_a == '\0')
        break;
    }
  return length;
}

static WgSpan
get_run_name (const WgStudy *study, const GArray *runs, guint index)
{
  return wg_span_from_text (
      wg_value_to_text (wg_study_get_run (study, g_array_index (runs, guint, index))->name));
}

/* Names the condition of each of @runs by the words of its name that differ within the set, so that
 * "plain/lud" and "plain/bfs" have the same condition. */
static void
name_conditions (const WgStudy *study, const GArray *runs, WgValue *conditions)
{
  g_autoptr (GHashTable) used_names = g_hash_table_new (NULL, NULL);
  WgSpan first = get_run_name (study, runs, 0);
  gsize prefix_length = first.length, suffix_length = first.length;

  for (guint i = 1; i < runs->len; i++)
    prefix_length = measure_common_words (first, get_run_name (study, runs, i), prefix_length, FALSE);
  for (guint i = 1; i < runs->len; i++)
    suffix_length = measure_common_words (wg_span_skip (first, prefix_length),
                                          wg_span_skip (get_run_name (study, runs, i), prefix_length),
                                          suffix_length, TRUE);
  for (guint i = 0; i < runs->len; i++)
    {
      WgSpan words = wg_span_skip (get_run_name (study, runs, i), prefix_length);
      g_autofree char *name = NULL;
      const char *start;

      words.length -= suffix_length;
      while (words.length > 0 && is_word_end (words.text[words.length - 1]))
        words.length--;
      name = g_strndup (words.text, words.length);
      start = name + strspn (name, NAME_DELIMITERS);
      conditions[g_array_index (runs, guint, i)] =
          wg_value_from_text (wg_reserve_unique_name (used_names, *start != '\0' ? start : BASE_CONDITION));
    }
}

/* Returns the element of @known_conditions that is the directory of @run or a word of its name, or
 * WG_VALUE_MISSING. A number is part of the program's name, as in "lenet-50". */
static WgValue
find_condition_in_name (const WgRun *run, const WgTuples *known_conditions)
{
  const char *directory_name = ((const WgFile *) run->files->pdata[0])->directory_name;
  g_auto (GStrv) words = g_strsplit_set (wg_value_to_text (run->name), NAME_DELIMITERS, -1);
  WgValue condition = directory_name != NULL ? wg_value_from_text (directory_name) : WG_VALUE_MISSING;

  for (char **word = words; *word != NULL && wg_tuples_find (known_conditions, &condition) == WG_NOT_FOUND;
       word++)
    if ((*word)[strspn (*word, "0123456789")] != '\0')
      condition = wg_value_from_text (*word);
  return wg_tuples_find (known_conditions, &condition) != WG_NOT_FOUND ? condition : WG_VALUE_MISSING;
}

/* Returns the condition of each run. It is missing for a campaign that has no counterpart. */
static WgValue *
list_conditions (const WgStudy *study, const RunSets *sets)
{
  g_autoptr (GHashTable) runs_by_root =
      g_hash_table_new_full (NULL, NULL, NULL, (GDestroyNotify) g_array_unref);
  g_autoptr (WgTuples) known_conditions = wg_tuples_new (1);
  WgValue *conditions = g_new0 (WgValue, study->runs->len);
  GHashTableIter iter;
  gpointer runs;

  for (guint i = 0; i < study->runs->len; i++)
    {
      gpointer root = GUINT_TO_POINTER (find_root (sets, i));

      if (!g_hash_table_contains (runs_by_root, root))
        g_hash_table_insert (runs_by_root, root, g_array_new (FALSE, FALSE, sizeof (guint)));
      g_array_append_vals (g_hash_table_lookup (runs_by_root, root), &i, 1);
    }
  for (g_hash_table_iter_init (&iter, runs_by_root); g_hash_table_iter_next (&iter, NULL, &runs);)
    if (((GArray *) runs)->len > 1)
      name_conditions (study, runs, conditions);
  for (guint i = 0; i < study->runs->len; i++)
    if (conditions[i] != WG_VALUE_MISSING)
      wg_tuples_add (known_conditions, &conditions[i]);

  /* A campaign that names no program may repeat any other, so it is a condition of its own. */
  for (guint i = 0; i < study->runs->len; i++)
    if (conditions[i] == WG_VALUE_MISSING && wg_run_is_campaign (wg_study_get_run (study, i)))
      conditions[i] = sets->has_program[i]
                          ? find_condition_in_name (wg_study_get_run (study, i), known_conditions)
                          : wg_study_get_run (study, i)->name;
  return conditions;
}

/* In studies of format 1, the column "variant" has the suffix " (2)". */
static gboolean
is_configuration_column (const WgDimension *dimension)
{
  g_autofree char *name = g_strdelimit (g_ascii_strdown (dimension->name, -1), "_-", ' ');

  if (g_str_has_suffix (name, " (2)"))
    name[strlen (name) - strlen (" (2)")] = '\0';
  return !dimension->is_derived
         && g_strv_contains (WG_NAMES ("condition", "variant", "version", "config", "configuration",
                                       "hardening", "hardened", "protection", "protected", "mitigation",
                                       "scheme", "protection scheme", "hardening scheme", "technique",
                                       "redundancy", "ecc"),
                             name);
}

/* Returns TRUE if @table has several values of dimension @name for one application and kernel. */
static gboolean
varies_within_program (const WgTable *table, const char *name)
{
  g_autoptr (WgTuples) programs =
      wg_table_list_distinct (table, WG_NAMES (WG_DIMENSION_APP, WG_DIMENSION_KERNEL));
  g_autoptr (WgTuples) configurations =
      wg_table_list_distinct (table, WG_NAMES (WG_DIMENSION_APP, WG_DIMENSION_KERNEL, name));

  return configurations->length > programs->length;
}

/* Returns the names of the columns that separate conditions within one of @tables. */
static GPtrArray *
list_condition_columns (const GPtrArray *tables)
{
  GPtrArray *names = g_ptr_array_new_null_terminated (1, NULL, TRUE);

  for (guint i = 0; i < tables->len; i++)
    {
      const WgTable *table = tables->pdata[i];

      for (guint j = 0; j < table->dimensions->len && names->len < MAX_CONDITION_COLUMNS; j++)
        {
          const WgDimension *dimension = wg_table_get_dimension (table, j);

          if (is_configuration_column (dimension)
              && !g_ptr_array_find_with_equal_func (names, dimension->name, g_str_equal, NULL)
              && varies_within_program (table, dimension->name))
            g_ptr_array_add (names, (gpointer) dimension->name);
        }
    }
  return names;
}

typedef struct
{
  WgValue run_condition;
  guint n_columns;
} ConditionParts;

/* Joins the condition of the run with @inputs, the values of the condition columns. */
static WgValue
derive_condition (const WgValue *inputs, gpointer data)
{
  const ConditionParts *parts = data;
  g_autoptr (GString) name = g_string_new (NULL);

  for (guint i = 0; i <= parts->n_columns; i++)
    {
      WgValue part = i == 0 ? parts->run_condition : inputs[i - 1];

      if (part != WG_VALUE_MISSING)
        g_string_append_printf (name, "%s%s", name->len > 0 ? "/" : "", wg_value_to_text (part));
    }
  return name->len > 0 ? wg_value_from_text (name->str) : WG_VALUE_MISSING;
}

static gboolean
has_any_dimension (const WgTable *table, const GPtrArray *names)
{
  for (guint i = 0; i < names->len; i++)
    if (wg_table_find_dimension (table, names->pdata[i]) != NULL)
      return TRUE;
  return FALSE;
}

static guint
get_run_index (const WgTuples *run_names, const WgTable *table)
{
  return wg_tuples_find (run_names, wg_table_find_dimension (table, WG_DIMENSION_RUN)->values);
}

void
wg_derive_conditions (WgStudy *study)
{
  g_autoptr (GPtrArray) tables = g_ptr_array_new ();
  g_autoptr (WgTuples) run_names = wg_tuples_new (1);
  g_autoptr (WgTuples) keys = wg_tuples_new (4);
  g_autoptr (GArray) owners = g_array_new (FALSE, FALSE, sizeof (Owner));
  g_autofree guint *parents = g_new (guint, study->runs->len);
  g_autofree gboolean *has_program = g_new0 (gboolean, study->runs->len);
  g_autofree WgValue *conditions = NULL;
  g_autoptr (GPtrArray) columns = NULL;
  RunSets sets = { parents, has_program, keys, owners };

  for (guint i = 0; i < study->runs->len; i++)
    parents[i] = wg_tuples_add (run_names, &wg_study_get_run (study, i)->name);
  for (guint i = 0; i < study->tables->len; i++)
    if (wg_table_has_flag (wg_study_get_table (study, i), WG_TABLE_HAS_OUTCOMES)
        && get_run_index (run_names, wg_study_get_table (study, i)) != WG_NOT_FOUND)
      g_ptr_array_add (tables, wg_study_get_table (study, i));

  for (guint i = 0; tables->len > 1 && i < tables->len; i++)
    add_table (&sets, tables->pdata[i], get_run_index (run_names, tables->pdata[i]));
  conditions = tables->len > 1 ? list_conditions (study, &sets) : g_new0 (WgValue, study->runs->len);
  columns = list_condition_columns (tables);
  for (guint i = 0; i < tables->len; i++)
    {
      ConditionParts parts = { conditions[get_run_index (run_names, tables->pdata[i])], columns->len };

      if (parts.run_condition != WG_VALUE_MISSING || has_any_dimension (tables->pdata[i], columns))
        wg_derive_dimension (tables->pdata[i], WG_DIMENSION_CONDITION, (const char *const *) columns->pdata,
                             derive_condition, &parts);
    }
}
