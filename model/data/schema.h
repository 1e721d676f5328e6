/* Table schemas. Code tests the flags of a table, not the identity of its schema. To add a schema, define it
 * in schema.c and list it in wg_table_schemas; the store, the SQL views and the record views iterate that
 * list. */
#pragma once

#include <glib.h>

#include "model/data/standard-names.h"

/* What the records of a table describe. A mask of these flags selects the tables that have any of them. */
typedef enum
{
  WG_TABLE_HAS_LINES = 1 << 0,        /* statistics of lines of code, summed over all launches */
  WG_TABLE_HAS_LAUNCHES = 1 << 1,     /* kernel launches and copies, or summaries of them */
  WG_TABLE_HAS_OUTCOMES = 1 << 2,     /* injected faults, or counts of injected faults */
  WG_TABLE_HAS_SAMPLES = 1 << 3,      /* time-series samples */
  WG_TABLE_HAS_MEASUREMENTS = 1 << 4, /* rows with user-defined dimensions and metrics */
  WG_TABLE_HAS_RANGES = 1 << 5,       /* nested time ranges of host threads */
  WG_TABLE_ANY = (1 << 6) - 1,
} WgTableFlags;

typedef struct
{
  const char *name;  /* of the SQL view, and in saved studies */
  const char *label; /* untranslated */
  const char
      *weight_column; /* the number of events that a summary record represents; NULL if there is none */
  WgTableFlags flags;
  const char *const *leading_dimensions; /* listed first in a record view if they vary between records */
} WgTableSchema;

extern const WgTableSchema wg_kernels_schema, wg_injections_schema, wg_lines_schema, wg_samples_schema,
    wg_measurements_schema, wg_ranges_schema;

/* NULL-terminated. The first schema that has records is the default of a record view. */
extern const WgTableSchema *const wg_table_schemas[];

/* Returns NULL if no schema has @name. */
const WgTableSchema *wg_table_schema_find (const char *name);
