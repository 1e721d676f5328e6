/* The two code levels (CUDA source; PTX or SASS), and the files and line attributes that a study has for
 * each. */
#pragma once

#include "model/data/selection.h"
#include "model/study/study.h"

#define WG_COST_TABLES WG_TABLE_HAS_LINES
#define WG_FAULT_TABLES WG_TABLE_HAS_OUTCOMES
#define WG_MAX_LINE_ATTRIBUTES 4

typedef struct
{
  const char *dimensions[3]; /* file dimension, line dimension, NULL */
  const char *attributes[WG_MAX_LINE_ATTRIBUTES
                         + 1]; /* dimensions shown instead of a line's text if there is no listing */
} WgCodeLevel;

extern const WgCodeLevel wg_source_level, wg_assembly_level;

/* The level's attributes that are equal in all records of a line. They are independent of the selection. */
typedef struct
{
  WgTuples *keys;                                /* (file, line) */
  const char *(*labels)[WG_MAX_LINE_ATTRIBUTES]; /* one array per key; an element is NULL if the attribute is
                                                    missing or varies */
  guint widths[WG_MAX_LINE_ATTRIBUTES];          /* label width of each attribute, in characters */
} WgLineAttributes;

typedef struct
{
  guint n_with_listing, n_without_listing;
} WgFileCounts;

/* Returns the subset of WG_COST_TABLES | WG_FAULT_TABLES that has lines of @level. */
WgTableFlags wg_code_level_get_table_flags (const WgCodeLevel *level, const WgStudy *study);
/* Returns the files that occur in tables of @table_flags. Reads only dictionaries. */
WgTuples *wg_code_level_list_files (const WgCodeLevel *level, const WgStudy *study, WgTableFlags table_flags);
/* Counts the files in tables of @table_flags, or only the file @file_name if that is not NULL. */
WgFileCounts wg_code_level_count_files (const WgCodeLevel *level, const WgStudy *study,
                                        WgTableFlags table_flags, const char *file_name);
gboolean wg_files_have_overlap (const WgTuples *files, const WgTuples *other_files);

/* Returns a new predicate with one term that matches @key, a (file, line) pair. */
WgPredicate *wg_code_level_select_line (const WgCodeLevel *level, const char *source, const WgValue *key);
/* Returns TRUE if @predicate has the dimensions of @level and matches @key. @predicate may be NULL. */
gboolean wg_code_level_is_line_selected (const WgCodeLevel *level, const WgPredicate *predicate,
                                         const WgValue *key);

/* Returns the listing of @file, or NULL. */
const WgListing *wg_find_listing (const WgStudy *study, WgValue file);

WgLineAttributes *wg_line_attributes_query (const WgCodeLevel *level, const WgStudy *study);
void wg_line_attributes_free (WgLineAttributes *attributes);
