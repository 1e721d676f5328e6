/* The glossary's metric terms, untranslated. */
#pragma once

#include "model/analysis/polarity.h"
#include "model/base/span.h"

typedef struct // NOLINT(clang-analyzer-optin.performance.Padding): the order is that of the entries
{
  const char *name,
      *label; /* the exact metric name and its display label; both NULL if the term has only @patterns */
  WgPolarity polarity;
  const char *explanation;
  const char *const *patterns; /* lowercase glob patterns of other metrics with the same explanation */
  const char *caveat;
  gboolean is_fraction; /* the value is from 0 to 1, although @label suggests a percentage */
} WgGlossaryTerm;

typedef struct
{
  const char *label;
  const WgGlossaryTerm *terms;
  gsize n_terms;
  const char *const *patterns; /* glob patterns of metrics that belong to the group but match no term */
} WgGlossaryGroup;

/* Terminated by a group whose label is NULL. */
extern const WgGlossaryGroup wg_glossary_groups[];
