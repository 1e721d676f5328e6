/* Reads one field from the records of one table. */
#pragma once

#include "model/data/formula.h"
#include "model/study/study.h"

/* A column of a WgRecordView: a dimension or a metric. */
typedef struct
{
  const char *name;       /* interned */
  const WgMetric *metric; /* owned by the study; NULL for a dimension */
} WgRecordField;

#define wg_record_fields_get_at(fields, i) (&g_array_index (fields, WgRecordField, i))

typedef struct
{
  const WgTable *table;
  gboolean is_ordinal; /* the field is the record number */
  const WgDimension *dimension;
  const double *values;
  WgFormula *formula;
  GPtrArray *operands; /* one WgFieldReader per formula operand */
} WgFieldReader;

WgFieldReader *wg_field_reader_new (const WgStudy *study, const WgTable *table, const WgRecordField *field);
void wg_field_reader_free (WgFieldReader *reader);

/* Returns the value of a dimension field. */
static inline WgValue
wg_field_reader_get_value (const WgFieldReader *reader, guint record)
{
  return reader->is_ordinal ? wg_value_from_integer ((gint64) reader->table->first_record + record)
                            : wg_dimension_get_value (reader->dimension, record);
}

/* Returns the value of a metric or a numeric dimension, or NAN if it is missing. */
double wg_field_reader_get_number (const WgFieldReader *reader, guint record);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (WgFieldReader, wg_field_reader_free)
