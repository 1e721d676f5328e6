/* The terms of a formula that consist of dimensions, such as "2 * n * n * n" in "2 * n * n * n / duration".
 */
#pragma once

#include "model/data/formula.h"
#include "model/study/study.h"

/* Extracts the terms from @formula, and appends the mean per launch of each, by group, to @operands: see
 * wg_formula_extract_terms (). The means of a group are missing if a term is missing for one of its records,
 * or if several terms vary, because a product of means is not the mean of the products. */
void wg_aggregate_dimension_terms (const WgStudy *study, const GPtrArray *scans, guint n_groups,
                                   WgFormula *formula, GPtrArray *operands);
