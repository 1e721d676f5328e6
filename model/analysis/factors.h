/* The factors of an experiment: the parameters and table columns that its author varied. These functions read
 * only dictionaries. */
#pragma once

#include "model/data/tuples.h"
#include "model/study/study.h"

#define WG_MAX_DISCRETE_VALUES 1000

typedef struct
{
  const char *name; /* interned */
  guint n_values;
  gboolean is_numeric;
} WgFactor;

/* The values that usually name the baseline of a factor, such as "naive". NULL-terminated. */
extern const char *const wg_reference_names[];

/* Returns the values of @dimension in the dictionaries of the tables of @table_flags, at most @max_count. */
WgTuples *wg_study_list_values (const WgStudy *study, WgTableFlags table_flags, const char *dimension,
                                guint max_count);
gboolean wg_values_are_numbers (const WgTuples *values);
/* Returns TRUE if a column with this @name numbers the repetitions of a measurement. */
gboolean wg_dimension_is_repetition (const char *name);

/* Returns an array of WgFactor for the tables of @table_flags. The columns @metrics are not factors. */
GArray *wg_study_list_factors (const WgStudy *study, WgTableFlags table_flags, const char *const *metrics);
/* Appends the dimension @name to @factors, unless it is there, is constant or numbers repetitions. */
void wg_factors_add (GArray *factors, const WgStudy *study, WgTableFlags table_flags, const char *name);
/* Returns the main result among the metrics @names: a GPU time, else another time, else the first. */
const char *wg_study_select_result_metric (const WgStudy *study, const char *const *names);
