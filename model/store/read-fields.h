/* Reads the fields of a partition's records from one SQL table, on all cores. */
#pragma once

#include "model/data/tuples.h"
#include "model/store/cursor.h"

#define WG_RECORDS_PER_PROGRESS_STEP 64

/* The destination of one field, with one element per record: @numbers, or @codes into @distinct_values, or
 * neither if the field is skipped. */
typedef struct
{
  double *numbers;
  guint32 *codes;
  WgTuples *distinct_values;
} WgFieldBuffer;

/* Reads the @n_records rows of @table from id @first_id on. @fields are its first @n_fields columns after the
 * id. Errors are stored in the database of @reader. @progress may be NULL. */
void wg_read_fields (WgStudyReader *reader, const char *table, guint first_id, guint n_records,
                     const WgFieldBuffer *fields, guint n_fields, WgProgress *progress);

/* Defines the SQL function that wg_read_fields () needs. @database must have no running statement. */
void wg_prepare_study_connection (WgDatabase *database);
