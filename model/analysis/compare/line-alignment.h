/* Aligns two versions of a text, as a side-by-side diff does. Takes O(n log n) time. */
#pragma once

#include "model/gpu/listing.h"

typedef struct
{
  const WgListing *listing;
  guint first_line, last_line; /* 1-based and inclusive */
} WgLineRange;

typedef struct
{
  guint lines[2];    /* 0 if the version has no corresponding line */
  gboolean is_equal; /* ignoring leading and trailing white space */
} WgLinePair;

/* Returns an array of WgLinePair that has every line of both @ranges, in order. Edited lines are paired by
 * their position between the equal lines. */
GArray *wg_align_lines (const WgLineRange ranges[2]);

static inline WgLineRange
wg_listing_get_range (const WgListing *listing)
{
  return (WgLineRange){ listing, 1, listing->n_lines };
}

#define wg_line_pairs_get_at(pairs, i) (&g_array_index (pairs, WgLinePair, i))
