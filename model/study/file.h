/* The data read from one input file. Immutable once it is part of a study. */
#pragma once

#include <gio/gio.h>

#include "model/data/table.h"
#include "model/gpu/listing.h"
#include "model/study/advice.h"

typedef struct
{
  guint line; /* 0 if the note applies to the entire file */
  char *text;
} WgNote;

/* How the files of one format relate to other files. */
typedef struct
{
  const char *format;
  /* The formats that summarize the same results, or NULL. If this includes @format, the files of one
   * directory can be merged versions of each other. */
  const char *const *supersedes;
  /* Files of one directory that have equal @run_group, distinct formats and one run each form a single run.
   * It is the suffix of that run's key, so it is empty or starts with a slash. May be NULL. */
  const char *run_group;
  const char *const *exports; /* the formats in which the profiler exports a file of @format, or NULL */
  /* For a format with metrics of lines: the formats that have the launches of the same run, or NULL. */
  const char *const *launch_formats;
} WgFormatRelations;

/* Where a file was read from. Unlike WgFile.location, it is restored from a saved study. Strings are
 * interned, and NULL if unknown. */
typedef struct
{
  const char *directory_path; /* set only from a saved study: see wg_study_list_directory_paths () */
  const char *uri;            /* a saved study retains it only for a file under the study's directory */
  const char *input_uri;      /* of the opened directory or archive in which the file was found */
  double size, modified;      /* before it was read; in bytes, and in seconds since 1970 */
} WgFileOrigin;

/* Strings are interned. */
typedef struct WgFile
{
  const char *name;           /* base name */
  const char *format;         /* reader name; NULL for a skipped file, whose note gives the reason */
  const char *header;         /* the first line if it can be a CSV header, otherwise NULL; not saved */
  GFile *location;            /* NULL if loaded from a saved study, which stores no paths */
  guint32 directory_id;       /* equal for files in the same directory */
  const char *directory_name; /* base name of that directory, or NULL */
  gboolean is_explicit;       /* specified by the user, not found by a directory listing or source lookup */
  WgFileOrigin origin;
  GPtrArray *commands; /* command line of each run in the file; an element may be NULL */
  GPtrArray *tables;
  GPtrArray *listings;
  GArray *notes;
  GArray *advice;          /* WgAdvice */
  GArray *missing_sources; /* WgSourceFile: referenced by the tables, but not embedded; not saved */
  GStrv column_overrides;  /* overrides used to map the columns of a CSV campaign, or NULL */
  const WgFormatRelations *relations; /* of @format; NULL if it has none; not saved */
  struct WgFile *original;            /* the file before deduplication, if that removed records; not saved */
} WgFile;

/* @location may be NULL. */
WgFile *wg_file_new (const char *name, GFile *location);
WgFile *wg_file_ref (WgFile *file);
void wg_file_unref (WgFile *file);

guint64 wg_file_count_records (const WgFile *file);

/* Replaces the element @index of @files with a skipped file of the same name, and returns that. */
WgFile *wg_files_skip_at (GPtrArray *files, guint index);

/* Returns an empty array of WgNote. */
GArray *wg_notes_new (void);
void wg_notes_add (GArray *notes, guint line, const char *format, ...) G_GNUC_PRINTF (3, 4);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (WgFile, wg_file_unref)
