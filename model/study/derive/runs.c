#include "model/data/tuples.h"
#include "model/study/derive/derive.h"
#include "model/study/export-matching.h"
#include "model/study/host-names.h"
#include "model/study/parameters/file-paths.h"

#define MAX_NAME_LEVELS 32

/* The files of one directory that have the same run group. */
typedef struct
{
  GPtrArray *formats;    /* WgFormatRelations */
  gboolean is_ambiguous; /* a format has several files or runs */
} RunGroup;

/* Returns NULL if @file has no run group or no run. */
static char *
build_run_group_key (const WgFile *file)
{
  return file->relations != NULL && file->relations->run_group != NULL && file->tables->len > 0
             ? g_strdup_printf (WG_RUN_KEY_PREFIX_FORMAT "%s", file->directory_id, file->relations->run_group)
             : NULL;
}

static void
free_run_group (gpointer data)
{
  RunGroup *group = data;

  g_ptr_array_unref (group->formats);
  g_free (group);
}

/* Returns the RunGroup of each key. */
static GHashTable *
list_run_groups (const WgStudy *study)
{
  GHashTable *run_groups = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, free_run_group);

  for (guint i = 0; i < study->files->len; i++)
    {
      const WgFile *file = wg_study_get_file (study, i);
      g_autofree char *key = build_run_group_key (file);
      RunGroup *group;

      if (key == NULL)
        continue;
      group = g_hash_table_lookup (run_groups, key);
      if (group == NULL)
        {
          group = g_new0 (RunGroup, 1);
          group->formats = g_ptr_array_new ();
          g_hash_table_insert (run_groups, g_steal_pointer (&key), group);
        }
      if (file->commands->len > 1 || g_ptr_array_find (group->formats, file->relations, NULL))
        group->is_ambiguous = TRUE;
      else
        g_ptr_array_add (group->formats, (gpointer) file->relations);
    }
  return run_groups;
}

static char *
build_run_name (const WgFile *file, guint run)
{
  g_autofree char *stem = wg_file_name_get_stem (wg_skip_host_alias (file->name));

  if (file->commands->len <= 1)
    return g_strdup (stem[0] != '\0' ? stem : file->name);
  if (file->commands->pdata[run] != NULL)
    return g_strdup (file->commands->pdata[run]);
  return g_strdup_printf ("%s #%u", stem, run + 1);
}

static guint
find_or_add_run (WgStudy *study, GHashTable *run_by_key, GHashTable *run_groups, WgFile *file,
                 guint run_number)
{
  g_autofree char *group_key = build_run_group_key (file);
  const RunGroup *group = group_key != NULL ? g_hash_table_lookup (run_groups, group_key) : NULL;
  gboolean is_directory_run = group != NULL && !group->is_ambiguous && group->formats->len > 1;
  const WgFile *launch_file = wg_find_launch_file (study->files, file);
  const WgFile *naming_file = launch_file != NULL ? launch_file : file;
  g_autofree char *key = is_directory_run
                             ? g_strdup (group_key)
                             : g_strdup_printf (WG_RUN_KEY_PREFIX_FORMAT "/%s/%u", file->directory_id,
                                                naming_file->name, run_number);
  guint index = GPOINTER_TO_UINT (g_hash_table_lookup (run_by_key, key));

  if (index == 0)
    {
      g_autofree char *name = is_directory_run && file->directory_name != NULL
                                  ? g_strdup (file->directory_name)
                                  : build_run_name (naming_file, run_number);
      WgRun run = { wg_value_from_text (name), wg_intern_text (key), .files = g_ptr_array_new (),
                    .is_directory = is_directory_run && file->directory_name != NULL };

      g_array_append_val (study->runs, run);
      index = study->runs->len;
      g_hash_table_insert (run_by_key, (gpointer) run.key, GUINT_TO_POINTER (index));
    }
  if (!g_ptr_array_find (wg_study_get_run (study, index - 1)->files, file, NULL))
    g_ptr_array_add (wg_study_get_run (study, index - 1)->files, file);
  return index - 1;
}

/* Returns the rank of the trace @file, or WG_VALUE_MISSING. */
static WgValue
get_file_rank (const WgFile *file)
{
  const WgTable *table = file->tables->pdata[0];

  return table->n_records > 0 && wg_table_has_flag (table, WG_TABLE_HAS_LAUNCHES | WG_TABLE_HAS_RANGES)
             ? wg_dimension_get_value (wg_table_find_dimension (table, WG_DIMENSION_RANK), 0)
             : WG_VALUE_MISSING;
}

static int
compare_table_ranks (gconstpointer a, gconstpointer b, gpointer data)
{
  const WgStudy *study = data;

  return wg_value_compare (get_file_rank (wg_study_get_table_file (study, *(const guint *) a)),
                           get_file_rank (wg_study_get_table_file (study, *(const guint *) b)));
}

/* Returns the number of consecutive tables from @first that belong to traces of one directory with distinct
 * ranks, or 1. */
static guint
count_job_tables (const WgStudy *study, guint first)
{
  const WgFile *previous_file = wg_study_get_table_file (study, first);
  WgValue rank = get_file_rank (previous_file);
  g_autoptr (WgTuples) ranks = NULL;
  guint end = first + 1;

  if (rank == WG_VALUE_MISSING)
    return 1;
  ranks = wg_tuples_new (1);
  for (wg_tuples_add (ranks, &rank); end < study->tables->len; end++)
    {
      const WgFile *file = wg_study_get_table_file (study, end);

      rank = get_file_rank (file);
      if (rank == WG_VALUE_MISSING || file->directory_id != previous_file->directory_id
          || (file != previous_file && wg_tuples_find (ranks, &rank) != WG_NOT_FOUND))
        break;
      wg_tuples_add (ranks, &rank);
      previous_file = file;
    }
  return end - first;
}

/* Returns the table indexes in the order of their runs: file order, but rank order within a job. */
static guint *
list_tables_in_run_order (WgStudy *study)
{
  guint *indexes = g_new (guint, study->tables->len);

  for (guint i = 0; i < study->tables->len; i++)
    indexes[i] = i;
  for (guint first = 0, count = 0; first < study->tables->len; first += count)
    {
      count = count_job_tables (study, first);
      g_qsort_with_data (indexes + first, (int) count, sizeof *indexes, compare_table_ranks, study);
    }
  return indexes;
}

/* PyTorch names a trace after its host and process. If a directory has several traces, all of different
 * ranks, their runs are named after those, unless the file name already says "rank". */
static void
name_ranks (WgStudy *study)
{
  g_autoptr (WgTuples) ranks = wg_tuples_new (2), directories = wg_tuples_new (1);
  g_autofree guint *file_counts = g_new0 (guint, study->runs->len);
  g_autofree guint *rank_counts = g_new0 (guint, study->runs->len);

  for (guint i = 0; i < study->runs->len; i++)
    {
      const WgFile *file = wg_study_get_run (study, i)->files->pdata[0];
      WgValue key[] = { wg_value_from_integer (file->directory_id), get_file_rank (file) };
      guint directory = wg_tuples_add (directories, key), rank_count = ranks->length;

      if (key[1] == WG_VALUE_MISSING)
        continue;
      file_counts[directory]++;
      rank_counts[directory] += wg_tuples_add (ranks, key) == rank_count;
    }
  for (guint i = 0; i < study->runs->len && ranks->length > 1; i++)
    {
      WgRun *run = wg_study_get_run (study, i);
      const WgFile *file = run->files->pdata[0];
      guint directory =
          wg_tuples_find (directories, (WgValue[]){ wg_value_from_integer (file->directory_id) });
      g_autofree char *name = g_strconcat ("rank ", wg_value_to_text (get_file_rank (file)), NULL);

      if (get_file_rank (file) != WG_VALUE_MISSING && rank_counts[directory] > 1
          && rank_counts[directory] == file_counts[directory]
          && !wg_text_matches_any_glob (file->name, WG_NAMES ("*rank*", "*Rank*", "*RANK*")))
        run->name = wg_value_from_text (name);
    }
}

/* Removes the last component of @path, and returns it. */
static WgSpan
take_last_component (WgSpan *path)
{
  WgSpan component = { wg_span_get_end (*path), 0 };

  while (component.text > path->text && component.text[-1] != '/')
    component = (WgSpan){ component.text - 1, component.length + 1 };
  path->length -= MIN (path->length, component.length + 1);
  return component;
}

/* Prefixes one directory to each run name that a run in another directory also has. @paths has the unused
 * directories of each run. Returns FALSE if no name changes. */
static gboolean
qualify_ambiguous_names (WgStudy *study, WgSpan *paths)
{
  g_autoptr (GHashTable) first_path_by_name = g_hash_table_new (NULL, NULL);
  g_autoptr (GHashTable) ambiguous_names = g_hash_table_new (NULL, NULL);

  for (guint i = 0; i < study->runs->len; i++)
    {
      gpointer name = (gpointer) wg_value_to_text (wg_study_get_run (study, i)->name);
      const WgSpan *first_path = g_hash_table_lookup (first_path_by_name, name);

      if (first_path == NULL)
        g_hash_table_insert (first_path_by_name, name, &paths[i]);
      else if (!wg_span_equal (*first_path, paths[i]))
        g_hash_table_add (ambiguous_names, name);
    }
  for (guint i = 0; i < study->runs->len; i++)
    {
      WgRun *run = wg_study_get_run (study, i);

      if (paths[i].length > 0 && g_hash_table_contains (ambiguous_names, wg_value_to_text (run->name)))
        {
          g_autofree char *directory = wg_span_copy (take_last_component (&paths[i]));
          g_autofree char *name = g_strconcat (directory, "/", wg_value_to_text (run->name), NULL);

          run->name = wg_value_from_text (name);
        }
    }
  return g_hash_table_size (ambiguous_names) > 0;
}

/* Appends the file extension to each run name that a run of a file with another name also has. */
static void
append_ambiguous_extensions (WgStudy *study)
{
  g_autoptr (GHashTable) first_file_by_name = g_hash_table_new (NULL, NULL);
  g_autoptr (GHashTable) ambiguous_names = g_hash_table_new (NULL, NULL);

  for (guint i = 0; i < study->runs->len; i++)
    {
      gpointer name = (gpointer) wg_value_to_text (wg_study_get_run (study, i)->name);
      WgFile *file = wg_study_get_run (study, i)->files->pdata[0];
      const WgFile *first_file = g_hash_table_lookup (first_file_by_name, name);

      if (first_file == NULL)
        g_hash_table_insert (first_file_by_name, name, file);
      else if (first_file->name != file->name)
        g_hash_table_add (ambiguous_names, name);
    }
  for (guint i = 0; i < study->runs->len && g_hash_table_size (ambiguous_names) > 0; i++)
    {
      WgRun *run = wg_study_get_run (study, i);
      const char *file_name = ((const WgFile *) run->files->pdata[0])->name;
      g_autofree char *stem = wg_file_name_get_stem (file_name);
      g_autofree char *name = g_strconcat (wg_value_to_text (run->name), file_name + strlen (stem), NULL);

      if (g_hash_table_contains (ambiguous_names, wg_value_to_text (run->name))
          && g_str_has_suffix (wg_value_to_text (run->name), stem))
        run->name = wg_value_from_text (name);
    }
}

/* Runs with the same name get as many directory prefixes as distinguish them, then the file extension, and
 * otherwise a numeric suffix. The user's name and the parameter {run} of a path pattern take precedence. */
static void
assign_unique_run_names (WgStudy *study)
{
  g_autoptr (GHashTable) used_names = g_hash_table_new (NULL, NULL);
  g_autofree WgSpan *paths = g_new (WgSpan, study->runs->len);
  const WgParameter *parameter = wg_study_find_parameter (study, WG_DIMENSION_RUN);

  for (guint i = 0; i < study->runs->len; i++)
    {
      WgRun *run = wg_study_get_run (study, i);

      paths[i] = wg_span_from_text (g_hash_table_lookup (study->directory_paths, run->files->pdata[0]));
      if (run->is_directory)
        take_last_component (&paths[i]);
    }
  for (guint level = 0; level < MAX_NAME_LEVELS && qualify_ambiguous_names (study, paths);)
    level++;
  append_ambiguous_extensions (study);

  for (guint i = 0; i < study->runs->len; i++)
    {
      WgRun *run = wg_study_get_run (study, i);
      const char *custom_name = wg_settings_get (study->settings, WG_SETTING_RUN_NAME, run->key);

      if (parameter != NULL && parameter->values[i] != WG_VALUE_MISSING)
        run->name = parameter->values[i];
      run->name = wg_value_from_text (wg_reserve_unique_name (
          used_names,
          custom_name != NULL && custom_name[0] != '\0' ? custom_name : wg_value_to_text (run->name)));
    }
}

static double
compute_table_size (const WgTable *table)
{
  const double *weights =
      wg_table_has_flag (table, WG_TABLE_HAS_OUTCOMES) ? wg_table_get_weights (table) : NULL;
  double size = weights != NULL ? 0 : table->n_records;

  for (guint i = 0; weights != NULL && i < table->n_records; i++)
    size += wg_get_record_weight (weights, i);
  return size;
}

static WgValue
get_run_name (const WgValue *inputs, gpointer run)
{
  return ((const WgRun *) run)->name;
}

void
wg_derive_runs (WgStudy *study)
{
  g_autoptr (GHashTable) run_groups = list_run_groups (study);
  g_autoptr (GHashTable) run_by_key = g_hash_table_new (g_str_hash, g_str_equal);
  g_autofree guint *run_by_table = g_new0 (guint, study->tables->len);
  g_autofree guint *record_counts = g_new0 (guint, study->tables->len);
  g_autofree guint *table_order = list_tables_in_run_order (study);

  for (guint position = 0; position < study->tables->len; position++)
    {
      guint i = table_order[position];

      run_by_table[i] = find_or_add_run (study, run_by_key, run_groups, wg_study_get_table_file (study, i),
                                         wg_study_get_table (study, i)->run);
      wg_study_get_run (study, run_by_table[i])->table_flags |= wg_study_get_table (study, i)->schema->flags;
    }
  wg_derive_parameters (study);
  name_ranks (study);
  assign_unique_run_names (study);

  for (guint i = 0; i < study->tables->len; i++)
    {
      WgTable *table = wg_study_get_table (study, i);
      WgRun *run = wg_study_get_run (study, run_by_table[i]);

      run->size += compute_table_size (table);
      /* Lines and ranges are not launches, so they do not advance the launch numbering. */
      if (!wg_table_has_flag (table, WG_TABLE_HAS_LINES | WG_TABLE_HAS_RANGES))
        {
          table->first_record = record_counts[run_by_table[i]] + 1;
          record_counts[run_by_table[i]] += table->n_records;
        }
      wg_derive_dimension (table, WG_DIMENSION_RUN, WG_NAMES (NULL), get_run_name, run);
      wg_add_parameter_dimensions (study, table, run_by_table[i]);
    }
}
