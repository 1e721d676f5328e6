/* Removes the prefixes with which srun and mpirun label each line with the rank that wrote it. */
#pragma once

#include "model/parse/text/line-reader.h"

typedef enum
{
  WG_RANK_PREFIX_NONE,
  WG_RANK_PREFIX_SLURM,    /* "0: " */
  WG_RANK_PREFIX_OPEN_MPI, /* "[1,0]<stdout>:" */
  WG_RANK_PREFIX_MPICH,    /* "[0] " */
} WgRankPrefix;

/* If @line has a prefix, removes it and sets @rank. */
WgRankPrefix wg_line_take_rank_prefix (WgSpan *line, guint *rank);

/* Replaces the unread text of @line_reader with its lines that have no prefix of @style, followed by the
 * lines of each rank in ascending order, without their prefixes. Returns the original line number (guint) of
 * each line. */
GArray *wg_line_reader_group_by_rank (WgLineReader *line_reader, WgRankPrefix style);
