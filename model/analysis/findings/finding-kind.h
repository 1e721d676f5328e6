/* The kinds of finding, and their savings. */
#pragma once

/* The kinds before WG_FINDING_INSTANTIATION are causes, which rank by saving; the others rank in this order.
 */
typedef enum
{
  WG_FINDING_SCATTERED_ACCESS,
  WG_FINDING_BANK_CONFLICTS,
  WG_FINDING_DIVERGENCE,
  WG_FINDING_OCCUPANCY,
  WG_FINDING_DOUBLE_PRECISION,
  WG_FINDING_INSTANTIATION,
  WG_FINDING_NEAR_PEAK,
  WG_FINDING_HOT_LINE,
  WG_FINDING_VULNERABLE_LINE,
  WG_FINDING_VULNERABLE_OPCODE,
  WG_FINDING_VULNERABLE_BITS,
  WG_N_FINDING_KINDS
} WgFindingKind;

/* An upper estimate of the time that fixing a finding saves. Each member is NAN if it is unknown. */
typedef struct
{
  double kernel_fraction, run_fraction, seconds;
} WgSaving;
