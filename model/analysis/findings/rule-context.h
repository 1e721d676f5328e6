/* The context and types shared by the finding rules. docs/metrics.md describes each rule. */
#pragma once

#include "model/analysis/findings/finding-kind.h"
#include "model/analysis/findings/location.h"
#include "model/analysis/kernel/profile.h"
#include "model/query/query.h"

#define WG_MAX_EVIDENCE_VALUES 6
/* A kernel with a smaller fraction of its run's duration is not reported. */
#define WG_MIN_KERNEL_TIME_FRACTION 0.05

/* A value in the evidence text. It is formatted only if its candidate becomes a finding. */
typedef struct
{
  const char *text; /* used if @unit is NULL */
  double number;
  const char *unit;
} WgEvidenceValue;

#define WG_EVIDENCE_TEXT(string)                                                                             \
  {                                                                                                          \
    .text = (string)                                                                                         \
  }
#define WG_EVIDENCE_NUMBER(value, base_unit)                                                                 \
  {                                                                                                          \
    .number = (value), .unit = (base_unit)                                                                   \
  }

typedef struct
{
  WgFindingKind kind;
  WgFindingLocation location;
  double score; /* a higher score ranks first among candidates of the same kind */
  /* untranslated; @evidence_format has one of %1$s, %2$s… for each element of @values */
  const char *title, *recommendation, *evidence_format;
  WgEvidenceValue values[WG_MAX_EVIDENCE_VALUES];
  WgValue compared_kernel; /* a kernel of the same family to compare with, or missing */
  double waste;            /* the fraction of the affected unit's work that a fix removes; NAN if unknown */
  WgSaving saving;         /* set by wg_estimate_savings () */
} WgFindingCandidate;

typedef struct
{
  const WgStudy *study;
  const WgSelection *where;
  GArray *candidates;
  guint pooled_mask; /* the location parts that no query groups by, because the user pools them */
} WgRuleContext;

/* Runs @query with the selection of @context, grouped by the location parts in @part_mask. */
WgResult *wg_rule_context_run_query (const WgRuleContext *context, guint part_mask, WgQuery query);
void wg_rule_context_add_candidate (WgRuleContext *context, WgFindingCandidate candidate);

void wg_apply_line_rules (WgRuleContext *context);
void wg_apply_kernel_rules (WgRuleContext *context);
void wg_apply_profile_rules (WgRuleContext *context, const WgKernelProfiles *profiles);
void wg_apply_fault_rules (WgRuleContext *context);
