/* The text of a program: PTX, SASS or CUDA source. */
#pragma once

#include "model/gpu/ptx.h"

typedef enum
{
  WG_LISTING_PTX,
  WG_LISTING_SASS,
  WG_LISTING_SOURCE,
  WG_N_LISTING_KINDS
} WgListingKind;

typedef struct
{
  WgListingKind kind;
  const char *name; /* interned */
  char *text;       /* valid UTF-8; every line ends with a line feed */
  guint n_lines;
  GArray *sources; /* WgSourceFile */
  /* private */
  guint32 *line_offsets;
  guint32 *instruction_of_line; /* per line: instruction index plus one, or 0 */
  GArray *instructions;
} WgListing;

/* Copies @text and redacts the directories of paths in it. */
WgListing *wg_listing_new (WgListingKind kind, const char *name, WgSpan text);
WgListing *wg_listing_ref (WgListing *listing);
void wg_listing_unref (WgListing *listing);

/* @line is 1-based. Returns an empty span if @line is out of range. */
WgSpan wg_listing_get_line (const WgListing *listing, gint64 line);
/* Returns the instruction that ends on @line, or NULL. */
const WgInstruction *wg_listing_get_instruction (const WgListing *listing, gint64 line);

/* Returns TRUE if @listing is the source file whose lines a profiler has quoted in @excerpt. */
gboolean wg_listing_contains_excerpt (const WgListing *listing, const WgListing *excerpt);

/* Returns "ptx", "sass" or "source". */
const char *wg_listing_kind_to_text (WgListingKind kind);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (WgListing, wg_listing_unref)
