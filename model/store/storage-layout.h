/* Maps the values of a study to SQL tables. Each WgTable of the study is a partition. Partitions with the
 * same columns have one record schema and share its SQL tables. A dimension key is stored in one field of a
 * record, either as an integer or as the id of a row in a label table. */
#pragma once

#include "model/data/tuples.h"
#include "model/study/study.h"

typedef struct
{
  guint number;
  GPtrArray *columns; /* column names, quoted for SQL */
  WgTuples *rows;     /* the id of a row is its index plus one */
} WgLabelTable;

/* The storage location of one dimension or metric. Field numbers are 1-based; 0 means none. */
typedef struct
{
  WgMetric metric; /* for a dimension, only the name is set */
  gboolean is_metric;
  gboolean is_from_file; /* it came from the input file, and is read when the study is loaded */
  gboolean is_in_views;  /* it is present after derivation, and therefore in the SQL views */
  guint field;           /* 0 for a formula, and for a dimension that is constant in each partition */
  guint low_field, high_field;
  const WgLabelTable *label_table; /* NULL if the field stores the value directly */
  guint label_field;
} WgColumnLocation;

typedef struct
{
  guint number;
  const WgTableSchema *table_schema;
  GArray *locations;
  GPtrArray *columns; /* the name of each field, quoted for SQL */
  guint n_rows;
} WgRecordSchema;

/* The data of one partition in one field: @numbers if not NULL, else one element of @values for each code of
 * @key. */
typedef struct
{
  const char *name;
  const double *numbers;
  WgKey key;
  WgValue *values;
} WgStoredColumn;

typedef struct
{
  guint file_number; /* 1-based */
  const WgTable *table;
  const WgRecordSchema *schema;
  guint first_row;
  guint constants_id; /* the id of the label row shared by all of its records, or 0 */
  GArray *fields;
} WgPartition;

typedef struct
{
  GArray *partitions;
  GPtrArray *schemas;
  GPtrArray *label_tables;
  /* private */
  GHashTable *schema_by_signature, *label_table_by_signature;
} WgStorageLayout;

/* The layout borrows data from @study, which must outlive it. */
WgStorageLayout *wg_storage_layout_new (const WgStudy *study);
void wg_storage_layout_free (WgStorageLayout *layout);

/* Returns @names quoted for SQL. SQLite identifiers are case-insensitive, so a name that equals an earlier
 * name or @reserved_name, ignoring case, gets a numeric suffix. */
GPtrArray *wg_quote_column_names (const GPtrArray *names, const char *reserved_name);

#define wg_storage_layout_get_partition(layout, i) (&g_array_index ((layout)->partitions, WgPartition, i))
#define wg_record_schema_get_location(schema, i) (&g_array_index ((schema)->locations, WgColumnLocation, i))

G_DEFINE_AUTOPTR_CLEANUP_FUNC (WgStorageLayout, wg_storage_layout_free)
