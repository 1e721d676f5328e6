/* Findings: a short ranked list of performance and reliability problems in a study, each with evidence and a
 * recommendation. */
#pragma once

#include "model/analysis/findings/finding-kind.h"
#include "model/data/selection.h"
#include "model/study/study.h"

/* All strings are translated plain text, not markup: they may contain < and &. */
typedef struct
{
  WgFindingKind kind;
  const char *title; /* "Scattered stores" */
  char *evidence;    /* "32 transactions per warp, 4 ideal" */
  char *location;    /* "transposeNaive<32> · line 15" */
  char *scope; /* "run: rtx2060" if several runs were analyzed or the study has several fault models, else
                  NULL */
  const char *recommendation;
  WgSelection *selection; /* selects the finding's records in every view */
  WgSaving saving;
  char *saving_text; /* "Could save up to 527 µs: 84% of the kernel"; NULL without an estimate */
} WgFinding;

/* Returns an array of WgFinding for the records that match @where (nullable), highest rank first. As in
 * charts, a predicate that has a selection source filters only the tables to which it applies. */
GPtrArray *wg_study_list_findings (const WgStudy *study, const WgSelection *where);

/* Returns the untranslated identifier of @kind for scripts, such as "bank-conflicts". */
const char *wg_finding_kind_to_text (WgFindingKind kind);

#define wg_findings_get_at(findings, i) ((const WgFinding *) g_ptr_array_index (findings, i))
