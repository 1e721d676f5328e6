/* GPU time as a tree: annotations, outermost first, then operators, then kernel templates. */
#pragma once

#include "model/query/query.h"

typedef enum
{
  WG_TREE_LEVEL_RANGE,
  WG_TREE_LEVEL_OPERATOR,
  WG_TREE_LEVEL_TEMPLATE,
  WG_N_TREE_LEVELS
} WgTreeLevel;

typedef struct
{
  WgValue name;
  WgTreeLevel level;
  guint parent, depth;
  guint first_child, next_sibling; /* 0 if there is none; siblings are sorted by duration, descending */
  guint32 id;                      /* a hash of the names from the root, which no filter changes */
  double duration, launch_count;   /* including the descendants */
} WgRangeNode;

typedef struct
{
  GArray *nodes; /* WgRangeNode; index 0 is the root, and a parent precedes its children */
  /* private */
  WgResult *result;
  guint *leaves; /* the node of each row of @result */
  gboolean has_level[WG_N_TREE_LEVELS];
} WgRangeTree;

/* The dimension of each WgTreeLevel, NULL-terminated. */
extern const char *const wg_range_tree_dimensions[];

/* If @merges_numbered, many ranges whose names differ only in numbers become one, as in "Epoch *". */
WgRangeTree *wg_range_tree_new (const WgStudy *study, const WgSelection *where, gboolean merges_numbered);
void wg_range_tree_free (WgRangeTree *tree);

/* Returns a predicate for the launches of @node and its descendants. */
WgPredicate *wg_range_tree_create_predicate (const WgRangeTree *tree, guint node, const char *source);
/* Returns the duration of the launches of each node that match @predicate, whose dimensions must be among
 * wg_range_tree_dimensions. Free the array with g_free (). */
double *wg_range_tree_sum_matching (const WgRangeTree *tree, const WgPredicate *predicate);

#define wg_range_tree_get_node(tree, i) (&g_array_index ((tree)->nodes, WgRangeNode, i))

G_DEFINE_AUTOPTR_CLEANUP_FUNC (WgRangeTree, wg_range_tree_free)
