#include "model/import/own-exports.h"

#include <glib/gi18n.h>

#include "model/data/grouping.h"
#include "model/gpu/count-metrics.h"
#include "model/gpu/dimension-registry.h"
#include "model/import/export-log.h"
#include "model/query/query.h"

/* Longer headers are truncated. Their leading columns identify them. */
#define MAX_HEADER_LENGTH 1024
/* Each distinct header costs one query of the other files. */
#define MAX_COMPARED_HEADERS 64

#define get_file(files, i) ((WgFile *) g_ptr_array_index (files, i))

/* Combinations of columns that only our own output has. */
static const char *const *const signature_columns[] = {
  WG_NAMES ("masked_low", "masked_high"),
  WG_NAMES ("metric", "unit", "value"),
  WG_NAMES ("error_above", "error_up_to"),
  WG_NAMES (WG_DIMENSION_DEVICE, WG_DIMENSION_STREAM, WG_DIMENSION_KERNEL, WG_METRIC_START,
            WG_METRIC_DURATION),
  WG_NAMES (WG_DIMENSION_RUN, WG_DIMENSION_RECORD),
  WG_NAMES (WG_DIMENSION_OUTCOME, WG_DIMENSION_CLASS, WG_DIMENSION_SEVERITY),
  WG_NAMES (WG_DIMENSION_OUTCOME, WG_DIMENSION_CLASS, WG_DIMENSION_RUN),
  WG_NAMES (WG_DIMENSION_OUTCOME, WG_DIMENSION_CLASS, WG_DIMENSION_RECORD),
  WG_NAMES ("tree_depth", "level", "name"),
  WG_NAMES (WG_METRIC_SAMPLE_TIME, WG_METRIC_SAMPLE_INTERVAL, WG_DIMENSION_ID),
  WG_NAMES ("step_duration", "unselected_time"),
  WG_NAMES (WG_DIMENSION_RANGE_TYPE, WG_METRIC_RANGE_START, WG_METRIC_RANGE_DURATION),
  WG_NAMES ("compared_dimension", "baseline"),
  WG_NAMES ("rated_injections"),
  WG_NAMES ("sdc_rate_low"),
};

/* The columns in which our own output has outcomes. */
static const char *const *const outcome_columns =
    WG_NAMES (WG_DIMENSION_OUTCOME, WG_DIMENSION_CLASS, WG_DIMENSION_SEVERITY, WG_DIMENSION_VERDICT, "masked",
              "sdc", "due");
static const char *const *const outcome_metrics = WG_NAMES ("masked", "sdc", "due");

const char *
wg_find_export_header (WgSpan prefix)
{
  g_autofree char *line = g_strndup (prefix.text, MIN (prefix.length, MAX_HEADER_LENGTH));

  line[strcspn (line, "\r\n")] = '\0';
  return g_ascii_isalpha (line[0]) && g_utf8_validate (line, -1, NULL) ? wg_intern_text (line) : NULL;
}

static guint
count_columns (char **columns, const char *const *names)
{
  guint count = 0;

  for (; *names != NULL; names++)
    count += g_strv_contains ((const char *const *) columns, *names);
  return count;
}

static gboolean
has_signature (char **columns)
{
  for (gsize i = 0; i < G_N_ELEMENTS (signature_columns); i++)
    if (count_columns (columns, signature_columns[i]) == g_strv_length ((char **) signature_columns[i]))
      return TRUE;
  return FALSE;
}

typedef enum
{
  FILE_KIND_OTHER,     /* has no records */
  FILE_KIND_INPUT,     /* cannot be an export */
  FILE_KIND_AGGREGATE, /* is an export if its numbers follow from the inputs */
  FILE_KIND_EXPORT,
} FileKind;

static FileKind
classify_file (const WgFile *file)
{
  g_auto (GStrv) columns = NULL;
  const WgTable *table;

  if (file->tables->len == 0)
    return FILE_KIND_OTHER;
  if (wg_export_log_contains (file))
    return FILE_KIND_EXPORT;
  if (file->header == NULL || file->tables->len > 1)
    return FILE_KIND_INPUT;
  columns = g_strsplit (file->header, ",", -1);
  table = file->tables->pdata[0];
  if (has_signature (columns))
    return FILE_KIND_EXPORT;
  if (wg_table_has_flag (table, WG_TABLE_HAS_OUTCOMES))
    return count_columns (columns, outcome_columns) > 0
                   && (wg_table_get_weights (table) != NULL
                       || !g_strv_contains ((const char *const *) columns, WG_DIMENSION_OUTCOME))
               ? FILE_KIND_AGGREGATE
               : FILE_KIND_INPUT;
  return wg_table_has_flag (table, WG_TABLE_HAS_MEASUREMENTS) ? FILE_KIND_AGGREGATE : FILE_KIND_INPUT;
}

/* The result of the query that a header describes, for the inputs. */
typedef struct
{
  GPtrArray *dimensions, *metrics; /* NULL-terminated */
  WgResult *result;                /* NULL if the header describes no query */
} HeaderQuery;

static void
free_header_query (gpointer data)
{
  HeaderQuery *query = data;

  g_ptr_array_unref (query->dimensions);
  g_ptr_array_unref (query->metrics);
  g_clear_pointer (&query->result, wg_result_free);
  g_free (query);
}

static WgResult *
run_header_query (const HeaderQuery *query, const WgStudy *study)
{
  return wg_query_run (&(WgQuery){ (const char *const *) query->dimensions->pdata,
                                   (const char *const *) query->metrics->pdata },
                       study);
}

/* Returns TRUE if a file that has the column @name retains our values of it. */
static gboolean
is_comparable_dimension (const char *name, const WgStudy *inputs, const WgStudy *aggregate)
{
  return !g_strv_contains (outcome_columns, name) && !g_str_equal (name, WG_DIMENSION_RUN)
         && wg_study_has_values (inputs, WG_TABLE_ANY, name)
         && wg_study_has_values (aggregate, WG_TABLE_ANY, name);
}

/* Columns that are no fields of @inputs, such as the aliases of an SQL statement, are not compared. */
static HeaderQuery *
create_header_query (const WgStudy *inputs, const WgStudy *aggregate)
{
  g_auto (GStrv) columns = g_strsplit (wg_study_get_file (aggregate, 0)->header, ",", -1);
  gboolean is_campaign = wg_table_has_flag (wg_study_get_table (aggregate, 0), WG_TABLE_HAS_OUTCOMES);
  gboolean has_count_columns = count_columns (columns, outcome_metrics) > 0;
  HeaderQuery *query = g_new0 (HeaderQuery, 1);

  query->dimensions = g_ptr_array_new_null_terminated (1, NULL, TRUE);
  query->metrics = g_ptr_array_new_null_terminated (1, NULL, TRUE);
  for (char **column = columns; *column != NULL; column++)
    if (is_comparable_dimension (*column, inputs, aggregate)
        && query->dimensions->len < WG_MAX_QUERY_DIMENSIONS)
      g_ptr_array_add (query->dimensions, (gpointer) wg_intern_text (*column));
    else if (!is_campaign && wg_study_find_metric (inputs, *column) != NULL
             && wg_table_find_values (wg_study_get_table (aggregate, 0), *column) != NULL
             && wg_count_metric_find (*column) == NULL)
      g_ptr_array_add (query->metrics, (gpointer) wg_intern_text (*column));
  for (const char *const *metric = outcome_metrics; is_campaign && *metric != NULL; metric++)
    if (!has_count_columns || g_strv_contains ((const char *const *) columns, *metric))
      g_ptr_array_add (query->metrics, (gpointer) *metric);
  query->result = query->metrics->len > 0 ? run_header_query (query, inputs) : NULL;
  return query;
}

/* Returns TRUE if every group of @aggregate has the values that @query has for the inputs. */
static gboolean
follows_from_inputs (const WgStudy *aggregate, const HeaderQuery *query)
{
  g_autoptr (WgResult) result = query->result != NULL ? run_header_query (query, aggregate) : NULL;

  for (guint row = 0; result != NULL && row < wg_result_get_row_count (result); row++)
    {
      guint input_row = wg_tuples_find (query->result->groups, wg_result_get_group (result, row));

      for (guint i = 0; i < result->n_series; i++)
        {
          double value = wg_result_get_value (result, i, row);

          if (input_row == WG_NOT_FOUND
              || (!isnan (value)
                  && !G_APPROX_VALUE (value, wg_result_get_value (query->result, i, input_row),
                                      fabs (value) * 1e-9 + G_MINDOUBLE)))
            return FALSE;
        }
    }
  return result != NULL;
}

/* If all files are aggregates, those with the header of the largest become the inputs. */
static void
promote_largest_aggregates (const GPtrArray *files, FileKind *kinds)
{
  const WgFile *largest = NULL;

  for (guint i = 0; i < files->len; i++)
    if (kinds[i] == FILE_KIND_INPUT)
      return;
    else if (kinds[i] == FILE_KIND_AGGREGATE
             && (largest == NULL
                 || wg_file_count_records (get_file (files, i)) > wg_file_count_records (largest)))
      largest = get_file (files, i);
  for (guint i = 0; largest != NULL && i < files->len; i++)
    if (kinds[i] == FILE_KIND_AGGREGATE && get_file (files, i)->header == largest->header)
      kinds[i] = FILE_KIND_INPUT;
}

static WgStudy *
create_input_study (const GPtrArray *files, const FileKind *kinds, const WgSettings *settings)
{
  g_autoptr (GPtrArray) inputs = g_ptr_array_new ();

  for (guint i = 0; i < files->len; i++)
    if (kinds[i] == FILE_KIND_INPUT || kinds[i] == FILE_KIND_OTHER)
      g_ptr_array_add (inputs, get_file (files, i));
  return wg_study_new (inputs, settings);
}

/* Changes the kind of each aggregate that follows from the inputs to FILE_KIND_EXPORT. */
static void
verify_aggregates (const GPtrArray *files, FileKind *kinds, const WgSettings *settings)
{
  g_autoptr (GHashTable) query_by_header = g_hash_table_new_full (NULL, NULL, NULL, free_header_query);
  g_autoptr (GPtrArray) single_file = g_ptr_array_new ();
  g_autoptr (WgStudy) inputs = NULL;

  g_ptr_array_set_size (single_file, 1);
  for (guint i = 0; i < files->len; i++)
    {
      gpointer header = (gpointer) get_file (files, i)->header;
      HeaderQuery *query = g_hash_table_lookup (query_by_header, header);
      g_autoptr (WgStudy) aggregate = NULL;

      if (kinds[i] != FILE_KIND_AGGREGATE
          || (query == NULL && g_hash_table_size (query_by_header) == MAX_COMPARED_HEADERS))
        continue;
      inputs = inputs != NULL ? inputs : create_input_study (files, kinds, settings);
      single_file->pdata[0] = get_file (files, i);
      aggregate = wg_study_new (single_file, NULL);
      if (query == NULL)
        g_hash_table_insert (query_by_header, header, query = create_header_query (inputs, aggregate));
      if (follows_from_inputs (aggregate, query))
        kinds[i] = FILE_KIND_EXPORT;
    }
}

void
wg_omit_own_exports (GPtrArray *files, const WgSettings *settings)
{
  g_autofree FileKind *kinds = g_new0 (FileKind, files->len);
  g_autoptr (GHashTable) input_directories = g_hash_table_new (NULL, NULL);

  for (guint i = 0; i < files->len; i++)
    kinds[i] = classify_file (get_file (files, i));
  promote_largest_aggregates (files, kinds);
  verify_aggregates (files, kinds, settings);
  for (guint i = 0; i < files->len; i++)
    if (kinds[i] == FILE_KIND_INPUT)
      g_hash_table_add (input_directories, GUINT_TO_POINTER (get_file (files, i)->directory_id));

  /* An export that the user names from another directory may be the only record of another study. */
  for (guint i = 0; i < files->len && g_hash_table_size (input_directories) > 0; i++)
    if (kinds[i] == FILE_KIND_EXPORT
        && (!get_file (files, i)->is_explicit
            || g_hash_table_contains (input_directories,
                                      GUINT_TO_POINTER (get_file (files, i)->directory_id))))
      wg_notes_add (wg_files_skip_at (files, i)->notes, 0,
                    _ ("This file is omitted, because it is an export of results. Open it alone to read it"));
}
