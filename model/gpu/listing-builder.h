/* Builds the source and SASS listings of a profile from its lines and instructions, which may be unordered
 * and may omit lines. */
#pragma once

#include "model/data/table.h"
#include "model/gpu/listing.h"

/* Omitted lines are stored as blank lines, so without this limit a few very large line numbers would exhaust
 * memory. */
#define WG_MAX_SOURCE_LINES 2000000U

/* Code at a higher level typically calls code at a lower level. */
typedef enum
{
  WG_SOURCE_LEVEL_NONE,
  WG_SOURCE_LEVEL_LIBRARY,
  WG_SOURCE_LEVEL_HEADER,
  WG_SOURCE_LEVEL_PROGRAM
} WgSourceLevel;

/* A dimension of instructions whose value is "library" if their source line is in a library. */
#define WG_DIMENSION_SOURCE_ORIGIN "source_origin"
#define WG_SOURCE_ORIGIN_LIBRARY "library"

WgSourceLevel wg_classify_source_path (const char *path);

typedef struct WgListingBuilder WgListingBuilder;

/* The listings are appended to @listings; the SASS listing is named after @file_name. */
WgListingBuilder *wg_listing_builder_new (GPtrArray *listings, const char *file_name);
void wg_listing_builder_free (WgListingBuilder *builder);

/* Makes @path the current source file, and returns the name of its listing. */
WgValue wg_listing_builder_begin_file (WgListingBuilder *builder, WgSpan path);
/* Returns FALSE if @line_number is 0, or if the total of all files would exceed WG_MAX_SOURCE_LINES. */
gboolean wg_listing_builder_add_line (WgListingBuilder *builder, guint64 line_number, WgSpan text);

/* Makes @symbol the current function. Repeating @symbol for the same source file begins another launch of
 * it. */
void wg_listing_builder_begin_function (WgListingBuilder *builder, WgValue symbol);
/* @line is a line number in the current source file, or WG_VALUE_MISSING. Returns FALSE if the current launch
 * has already listed @address, as happens with inlined code; the instruction is then attributed to the line
 * that is most likely the innermost outside the libraries. */
gboolean wg_listing_builder_add_instruction (WgListingBuilder *builder, guint64 address, WgSpan text,
                                             WgValue line);

/* Appends the listings, and sets the opcode and listing positions in @instructions, which has one
 * record for each wg_listing_builder_add_instruction() call that returned TRUE. */
void wg_listing_builder_finish (WgListingBuilder *builder, WgTable *instructions);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (WgListingBuilder, wg_listing_builder_free)
