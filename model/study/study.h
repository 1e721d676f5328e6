/* A study: input files and user settings, with the runs, kernels, listings and metrics derived from them. A
 * study is immutable, so any thread may query it; a modification creates a new study that shares the data. */
#pragma once

#include "model/study/file.h"
#include "model/study/settings.h"

/* Formats the directory ID with which the key of a run starts. A slash separates it from the remainder. */
#define WG_RUN_KEY_PREFIX_FORMAT "%08x"

typedef struct
{
  WgValue name;
  const char *key;          /* stable when the run is renamed or other files are added or removed */
  WgTableFlags table_flags; /* of its tables */
  double size;              /* injection count of a campaign, otherwise record count */
  GPtrArray *files;
  gboolean is_directory; /* consists of the files of one directory, and is named after it */
} WgRun;

/* A property of the runs that their paths state. It is a dimension of their tables. */
typedef struct
{
  const char *name, *default_name; /* interned; the default name is the key of WG_SETTING_PARAMETER_NAME */
  WgValue *values;                 /* by run index */
} WgParameter;

/* A listing with its name in the dimensions "file" and "source_file". */
typedef struct
{
  WgValue name;
  const WgListing *listing;
  const WgFile *file;
  gboolean is_matched; /* some records are joined to its lines */
} WgNamedListing;

typedef struct
{
  WgMetric metric;
  WgTableFlags table_flags; /* of the tables that have the metric */
  guint
      n_operands; /* operand count of a formula, including the operands of the formulas that it references */
  const char *line_metric_name; /* for a total per launch: the same metric per instruction, or NULL */
  gboolean uses_dimensions;     /* a formula, or one that it references, has a dimension as an operand */
} WgStudyMetric;

typedef struct
{
  const WgFile *file; /* NULL if the note applies to the entire study */
  guint line;         /* 0 if there is no line */
  const char *text;
} WgStudyNote;

typedef struct
{
  GPtrArray *files; /* WgFile */
  WgSettings *settings;
  GPtrArray *tables;      /* WgTable: the files' tables with their derived dimensions */
  GArray *runs;           /* WgRun */
  GArray *parameters;     /* WgParameter */
  GArray *listings;       /* WgNamedListing */
  GPtrArray *metrics;     /* WgStudyMetric */
  GArray *notes;          /* WgStudyNote: from the files and from the derive step */
  const char *rate_error; /* names the unknown outcome labels that prevent all rates; otherwise NULL */
  /* private */
  GHashTable *metric_by_name;
  GPtrArray *file_of_table;
  GHashTable *directory_paths; /* see wg_study_list_directory_paths () */
} WgStudy;

/* References the elements of @files and copies @settings. Both may be NULL. */
WgStudy *wg_study_new (const GPtrArray *files, const WgSettings *settings);
WgStudy *wg_study_ref (WgStudy *study);
void wg_study_unref (WgStudy *study);

/* Returns a copy of @study with one setting set to @value, or removed if @value is NULL. */
WgStudy *wg_study_copy_with_setting (const WgStudy *study, const char *section, const char *name,
                                     const char *value);
/* Returns a copy of @study without @files. Restores the records that were removed as duplicates of those
 * files. */
WgStudy *wg_study_copy_without_files (const WgStudy *study, GPtrArray *files);
/* Returns TRUE if that function removed a file of an input directory that has the location of @file. */
gboolean wg_study_has_removed_file (const WgStudy *study, const WgFile *file);

/* Returns a copy of @study whose parameters come from the path pattern @text. Fails with WG_ERROR_USAGE if
 * the pattern is invalid or matches no run. */
WgStudy *wg_study_copy_with_path_pattern (const WgStudy *study, const char *text, GError **error);

const WgParameter *wg_study_find_parameter (const WgStudy *study, const char *name);
/* Fails with WG_ERROR_USAGE unless @name is valid for a parameter. It may be the name of another parameter.
 */
gboolean wg_study_check_parameter_name (const WgStudy *study, const char *name, GError **error);

/* @name is a metric name or alias. */
const WgStudyMetric *wg_study_find_metric (const WgStudy *study, const char *name);
const WgRun *wg_study_find_run (const WgStudy *study, WgValue name);
const WgNamedListing *wg_study_find_listing (const WgStudy *study, WgValue name);

/* Fails with WG_ERROR_USAGE unless @text is a valid WG_SETTING_FORMULA definition of the metric @name. */
gboolean wg_study_check_formula (const WgStudy *study, const char *name, const char *text, GError **error);

/* Fails with the rate_error of @study, if it has one. */
gboolean wg_study_check_rates (const WgStudy *study, GError **error);

/* Returns the flags of the tables in which the dimension @name has a number, so that formulas can use it. */
WgTableFlags wg_study_get_numeric_dimension_flags (const WgStudy *study, const char *name);
/* Returns the stated or inferred unit of the valid formula @text. */
const char *wg_study_get_formula_unit (const WgStudy *study, const char *text);

/* Returns the number of records of @schema in @study. */
guint64 wg_study_count_records (const WgStudy *study, const WgTableSchema *schema);
/* Returns TRUE if any table of @table_flags has a value for @dimension. */
gboolean wg_study_has_values (const WgStudy *study, WgTableFlags table_flags, const char *dimension);
/* Returns TRUE if the tables of @table_flags have at least two distinct values of the dimension @name. Reads
 * only the dictionaries. */
gboolean wg_study_has_multiple_values (const WgStudy *study, WgTableFlags table_flags, const char *name);
/* Returns the names of the dimensions that have values in tables of @table_flags, standard dimensions first.
 */
GPtrArray *wg_study_list_dimensions (const WgStudy *study, WgTableFlags table_flags);

/* Returns an ID that is equal for all paths and links to one file, or NULL. */
char *wg_location_query_file_id (GFile *location);
/* Returns TRUE if @a and @b exist and resolve to the same file, following links. */
gboolean wg_location_is_same_file (GFile *a, GFile *b);
/* Returns TRUE if writing to @target would replace an input file of @study. */
gboolean wg_study_has_input_file (const WgStudy *study, GFile *target);

/* Formats @note as "run.log:12: text". */
char *wg_study_note_to_text (const WgStudyNote *note);

static inline gboolean
wg_run_is_campaign (const WgRun *run)
{
  return run->table_flags == WG_TABLE_HAS_OUTCOMES;
}

#define wg_study_get_file(study, i) ((WgFile *) g_ptr_array_index ((study)->files, i))
#define wg_study_get_table(study, i) ((WgTable *) g_ptr_array_index ((study)->tables, i))
#define wg_study_get_metric(study, i) ((const WgStudyMetric *) g_ptr_array_index ((study)->metrics, i))
#define wg_study_get_run(study, i) (&g_array_index ((study)->runs, WgRun, i))
#define wg_study_get_parameter(study, i) (&g_array_index ((study)->parameters, WgParameter, i))
#define wg_study_get_listing(study, i) (&g_array_index ((study)->listings, WgNamedListing, i))
#define wg_study_get_note(study, i) (&g_array_index ((study)->notes, WgStudyNote, i))

G_DEFINE_AUTOPTR_CLEANUP_FUNC (WgStudy, wg_study_unref)
