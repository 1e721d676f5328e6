/* The state of a reader while it reads one file. */
#pragma once

#include "model/parse/builder.h"
#include "model/parse/text/line-reader.h"
#include "model/parse/text/row.h"
#include "model/study/file.h"

/* How certain a reader is of its format. Intermediate values are valid. */
typedef enum
{
  WG_CONFIDENCE_NONE = 0,
  WG_CONFIDENCE_LOWEST = 1,  /* fits many formats, such as any table */
  WG_CONFIDENCE_LOW = 10,    /* sufficient to explain why the file cannot be read */
  WG_CONFIDENCE_MEDIUM = 50, /* the content fits, but there is no signature */
  WG_CONFIDENCE_HIGH = 100,  /* a signature; ends the detection */
} WgConfidence;

typedef struct
{
  WgLineReader *line_reader;           /* NULL unless the reader's container is WG_CONTAINER_TEXT */
  WgFile *file;                        /* the reader may set a more specific format name */
  const char *const *column_overrides; /* the user's "NAME=HEADER" strings for a CSV campaign, or NULL */
  WgProgress *progress;                /* may be NULL */
  WgByteStream *byte_stream;           /* NULL for WG_CONTAINER_TEXT */
  const char *database_path;           /* for WG_CONTAINER_SQLITE: a local file, to be opened read-only */
  /* For section readers: returns the confidence that a section of any reader begins with @line. Thread-safe.
   */
  WgConfidence (*detect_section) (WgSpan line);
  GData *reader_data;      /* state that section readers retain between sections */
  guint run_index;         /* the run to which new tables are added */
  guint last_skipped_line; /* 0 until a record is skipped */
  gboolean is_preview;     /* only a converter runs, to provide the text of the first table */
  gboolean is_converted;   /* @line_reader reads the result of a converter */
  /* private */
  gboolean is_run_empty; /* the last run has no table yet */
  guint n_skipped;
  guint n_invalid_cells, n_invalid_cell_notes;
  guint first_skipped_line;
  char *first_skipped_reason;
  GError *error;
  guint error_line;
} WgReadContext;

/* Consumes lines up to the first that satisfies @predicate and returns it, or an empty span if there is
 * none. */
WgSpan wg_read_context_find_line (WgReadContext *context, gboolean (*predicate) (WgSpan line));

/* Sets a fatal error at the current line; the reader must then return. Only the first error is stored. */
void wg_read_context_set_error (WgReadContext *context, int code, const char *format, ...)
    G_GNUC_PRINTF (3, 4);

/* Like wg_read_context_set_error(), for an @error without position. Takes ownership of @error. */
void wg_read_context_take_error (WgReadContext *context, GError *error);

/* Reports an invalid record at @line. @reason is a lowercase phrase: "the bit “x” is not a valid number". */
void wg_read_context_skip_line (WgReadContext *context, guint line, const char *reason);
/* Reports that the current line has @n_cells cells instead of @n_expected. */
void wg_read_context_skip_short_row (WgReadContext *context, guint n_cells, guint n_expected);
/* Reports that the record in @line has @count cells that are not numbers. @reason describes the first. */
void wg_read_context_add_invalid_cells (WgReadContext *context, guint line, guint count, const char *reason);

/* Reports the invalid cells of @builder, if any, for the current line, and resets their count. */
void wg_read_context_flush_invalid_cells (WgReadContext *context, WgBuilder *builder);

/* Discards the last record of @builder and reports its error_message for the current line. */
void wg_read_context_skip_record (WgReadContext *context, WgBuilder *builder);
/* Adds a note if the last line has no line break: the last cell of a file that is still being written may be
 * truncated. */
void wg_read_context_warn_if_truncated (WgReadContext *context);

/* Sets an error and returns FALSE if @builder exceeds the size limits. */
gboolean wg_read_context_check_size (WgReadContext *context, const WgBuilder *builder);
/* Sets an error and returns FALSE if a table of @n_records and @n_metrics would exceed the size limits. */
gboolean wg_read_context_check_counts (WgReadContext *context, guint64 n_records, guint n_metrics);

/* Sets an error and returns FALSE if @header has more than WG_MAX_COLUMNS cells. */
gboolean wg_read_context_check_header (WgReadContext *context, const WgRow *header);

/* Starts a new run for the tables that are added afterwards. @command may be empty. */
void wg_read_context_begin_run (WgReadContext *context, WgSpan command);

/* Takes ownership of @table; the reader may still modify it. A table without records is released. */
void wg_read_context_add_table (WgReadContext *context, WgTable *table);

/* Adds the notes about skipped records and empty files, and clears @context. @error includes the file name
 * and line number. */
gboolean wg_read_context_finish (WgReadContext *context, GError **error);
