/* Verifies that the lines to which records refer belong to a PTX listing. */
#pragma once

#include "model/data/tuples.h"
#include "model/study/file.h"

/* Fewer lines than this can match an unrelated PTX by chance. */
#define WG_MIN_CONCLUSIVE_LINES 12

/* The constraints that a table imposes on the lines of one program. */
typedef struct
{
  WgValue program; /* the PTX name in line statistics, or a campaign's application; may be missing */
  gboolean is_campaign;
  GArray *lines; /* of WgLineConstraint */
} WgLineConstraints;

typedef struct
{
  gint64 line;
  WgValue symbol, opcode, destination; /* each may be missing */
  gboolean accesses_memory, is_branch;
} WgLineConstraint;

/* Returns the dimension that identifies the programs of @table, or NULL if @table has no PTX lines to
 * join. */
const char *wg_table_get_program_dimension (const WgTable *table);

/* Returns an array with one WgLineConstraints for each program in @table. */
GArray *wg_table_list_line_constraints (const WgTable *table);

/* Returns NULL if @listing satisfies all @constraints, else the reason for the mismatch. Free it with g_free
 * (). */
char *wg_line_constraints_check (const WgLineConstraints *constraints, const WgListing *listing);

/* Returns the note for the PTX @name that failed wg_line_constraints_check () with @reason. */
char *wg_format_ptx_mismatch (const char *name, const char *reason);

/* Returns TRUE if a match with the PTX @name is inconclusive, and so is accepted only if no other PTX matches
 * equally. */
gboolean wg_line_constraints_are_ambiguous (const WgLineConstraints *constraints, const char *name);

/* Returns TRUE if @name equals @program, or is the name of a PTX that the simulator extracts for @program. */
gboolean wg_program_matches_ptx_name (WgValue program, const char *name);
