/* Titles and recommendations shared by the line rules and the kernel rules. */
#pragma once

#include <glib/gi18n.h>

#define WG_TITLE_SCATTERED_LOADS N_ ("Scattered loads")
#define WG_TITLE_SCATTERED_STORES N_ ("Scattered stores")
#define WG_TITLE_SCATTERED_ACCESSES N_ ("Scattered accesses")
#define WG_TITLE_BANK_CONFLICTS N_ ("Bank conflicts")

#define WG_RECOMMENDATION_COALESCE                                                                           \
  N_ ("Coalesce them: make consecutive threads access consecutive addresses, or reorder the data in shared memory.")
#define WG_RECOMMENDATION_PAD                                                                                \
  N_ ("Pad each row of the shared array by one element, or make consecutive threads access consecutive words.")
#define WG_RECOMMENDATION_CONVERGE                                                                           \
  N_ ("Assign the work to consecutive threads, so that all threads of a warp take the same branch.")
