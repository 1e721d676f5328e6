#include "model/analysis/range-tree.h"

#include <math.h>

/* Numbered ranges are merged if more than this many share the rest of their name. */
#define MAX_SEPARATE_NUMBERS 8

const char *const wg_range_tree_dimensions[] = { WG_DIMENSION_RANGE_PATH, WG_DIMENSION_OPERATOR,
                                                 WG_DIMENSION_FAMILY, NULL };

/* Returns @name with an asterisk in place of each sequence of digits. */
static WgValue
get_name_pattern (const char *name)
{
  g_autoptr (GString) pattern = g_string_new (NULL);

  for (const char *c = name; *c != '\0'; c++)
    if (!g_ascii_isdigit (*c))
      g_string_append_c (pattern, *c);
    else if (!g_ascii_isdigit (c[1]))
      g_string_append_c (pattern, '*');
  return wg_value_from_text (pattern->str);
}

static GStrv
split_path (const WgResult *result, guint row)
{
  return g_strsplit (wg_value_to_text (wg_result_get_group (result, row)[WG_TREE_LEVEL_RANGE]),
                     WG_RANGE_PATH_SEPARATOR, -1);
}

/* Adds the name patterns that more than MAX_SEPARATE_NUMBERS ranges of @result share to @merged_patterns. */
static void
find_merged_patterns (const WgResult *result, WgTuples *merged_patterns)
{
  g_autoptr (WgTuples) names = wg_tuples_new (1), patterns = wg_tuples_new (1);
  g_autoptr (GArray) name_counts = g_array_new (FALSE, TRUE, sizeof (guint));

  for (guint row = 0; row < wg_result_get_row_count (result); row++)
    {
      g_auto (GStrv) path = split_path (result, row);

      for (char **name = path; *name != NULL; name++)
        wg_tuples_add (names, (WgValue[]){ wg_value_from_text (*name) });
    }
  for (guint i = 0; i < names->length; i++)
    {
      WgValue pattern = get_name_pattern (wg_value_to_text (wg_tuples_get (names, i)[0]));
      guint index = wg_tuples_add (patterns, &pattern);

      if (++g_array_index (g_array_set_size (name_counts, patterns->length), guint, index)
          > MAX_SEPARATE_NUMBERS)
        wg_tuples_add (merged_patterns, &pattern);
    }
}

/* Returns the child of @parent with @level and @name, and adds it if necessary. @keys is parallel to the
 * nodes. */
static guint
add_child (WgRangeTree *tree, WgTuples *keys, guint parent, WgTreeLevel level, WgValue name)
{
  const WgRangeNode *parent_node = wg_range_tree_get_node (tree, parent);
  guint index = wg_tuples_add (keys, (WgValue[]){ parent, level, name });

  if (index == tree->nodes->len)
    g_array_append_vals (
        tree->nodes,
        &(WgRangeNode){ name, level, parent, parent_node->depth + 1,
                        .id = (parent_node->id + level) * 1000003 + g_str_hash (wg_value_to_text (name)) },
        1);
  return index;
}

static guint
add_leaf (WgRangeTree *tree, WgTuples *keys, const WgTuples *merged_patterns, guint row)
{
  const WgValue *group = wg_result_get_group (tree->result, row);
  g_auto (GStrv) path = split_path (tree->result, row);
  guint node = 0;

  for (char **name = path; *name != NULL; name++)
    {
      WgValue pattern = get_name_pattern (*name);

      node = add_child (
          tree, keys, node, WG_TREE_LEVEL_RANGE,
          wg_tuples_find (merged_patterns, &pattern) != WG_NOT_FOUND ? pattern : wg_value_from_text (*name));
    }
  if (group[WG_TREE_LEVEL_OPERATOR] != WG_VALUE_MISSING)
    node = add_child (tree, keys, node, WG_TREE_LEVEL_OPERATOR, group[WG_TREE_LEVEL_OPERATOR]);
  return add_child (tree, keys, node, WG_TREE_LEVEL_TEMPLATE, group[WG_TREE_LEVEL_TEMPLATE]);
}

static int
compare_nodes (gconstpointer a, gconstpointer b, gpointer tree)
{
  const WgRangeNode *first = wg_range_tree_get_node ((WgRangeTree *) tree, *(const guint *) a),
                    *second = wg_range_tree_get_node ((WgRangeTree *) tree, *(const guint *) b);

  return first->duration != second->duration ? (first->duration < second->duration ? 1 : -1)
                                             : wg_value_compare (first->name, second->name);
}

/* Adds the totals of the leaves to their ancestors, and links the siblings. */
static void
link_nodes (WgRangeTree *tree)
{
  g_autoptr (GArray) order = g_array_new (FALSE, FALSE, sizeof (guint));

  for (guint i = tree->nodes->len - 1; i > 0; i--)
    {
      const WgRangeNode *node = wg_range_tree_get_node (tree, i);

      wg_range_tree_get_node (tree, node->parent)->duration += node->duration;
      wg_range_tree_get_node (tree, node->parent)->launch_count += node->launch_count;
      g_array_append_val (order, i);
    }
  g_array_sort_with_data (order, compare_nodes, tree);
  for (guint i = order->len; i-- > 0;)
    {
      WgRangeNode *node = wg_range_tree_get_node (tree, g_array_index (order, guint, i));

      node->next_sibling = wg_range_tree_get_node (tree, node->parent)->first_child;
      wg_range_tree_get_node (tree, node->parent)->first_child = g_array_index (order, guint, i);
    }
}

static double
get_row_total (const WgRangeTree *tree, guint series, guint row)
{
  return fmax (wg_result_get_value (tree->result, series, row), 0);
}

/* Excludes the launches of summaries and metric profiles, which have no start time. */
static WgPredicate *
create_trace_predicate (void)
{
  WgPredicate *predicate = wg_predicate_new (NULL, WG_NAMES (WG_METRIC_START));

  wg_predicate_add_term (predicate, &WG_RANGE (-INFINITY, INFINITY));
  return predicate;
}

WgRangeTree *
wg_range_tree_new (const WgStudy *study, const WgSelection *where, gboolean merges_numbered)
{
  WgRangeTree *tree = g_new0 (WgRangeTree, 1);
  g_autoptr (WgTuples) keys = wg_tuples_new (3), merged_patterns = wg_tuples_new (1);
  g_autoptr (WgSelection) trace_scope = wg_selection_copy (where);

  g_ptr_array_add (trace_scope->predicates, create_trace_predicate ());
  tree->nodes = g_array_set_size (g_array_new (FALSE, TRUE, sizeof (WgRangeNode)), 1);
  tree->result =
      wg_query_run (&(WgQuery){ wg_range_tree_dimensions, WG_NAMES (WG_METRIC_DURATION, WG_METRIC_LAUNCHES),
                                trace_scope, .table_flags = WG_TABLE_HAS_LAUNCHES },
                    study);
  tree->leaves = g_new (guint, wg_result_get_row_count (tree->result));
  wg_tuples_add (keys, (WgValue[]){ 0, WG_N_TREE_LEVELS, WG_VALUE_MISSING });
  if (merges_numbered)
    find_merged_patterns (tree->result, merged_patterns);
  for (guint row = 0; row < wg_result_get_row_count (tree->result); row++)
    {
      guint leaf = tree->leaves[row] = add_leaf (tree, keys, merged_patterns, row);

      wg_range_tree_get_node (tree, leaf)->duration += get_row_total (tree, 0, row);
      wg_range_tree_get_node (tree, leaf)->launch_count += get_row_total (tree, 1, row);
      for (WgTreeLevel level = 0; level < WG_N_TREE_LEVELS; level++)
        tree->has_level[level] |= wg_result_get_group (tree->result, row)[level] != WG_VALUE_MISSING;
    }
  link_nodes (tree);
  return tree;
}

void
wg_range_tree_free (WgRangeTree *tree)
{
  g_array_unref (tree->nodes);
  wg_result_free (tree->result);
  g_free (tree->leaves);
  g_free (tree);
}

WgPredicate *
wg_range_tree_create_predicate (const WgRangeTree *tree, guint node, const char *source)
{
  g_autofree guint *rows = wg_tuples_get_sorted_indices (tree->result->groups);
  g_autoptr (WgTuples) terms = wg_tuples_new (WG_N_TREE_LEVELS);
  const char *dimensions[WG_N_TREE_LEVELS + 1] = { NULL };
  WgTreeLevel levels[WG_N_TREE_LEVELS], last_level = wg_range_tree_get_node (tree, node)->level;
  WgPredicate *predicate;
  guint width = 0;

  for (WgTreeLevel level = 0; level <= last_level; level++)
    if (tree->has_level[level] || level == last_level)
      {
        dimensions[width] = wg_range_tree_dimensions[level];
        levels[width++] = level;
      }
  predicate = wg_predicate_new (source, dimensions);
  for (guint i = 0; i < wg_result_get_row_count (tree->result); i++)
    {
      WgValue values[WG_N_TREE_LEVELS] = { WG_VALUE_MISSING };
      WgCondition term[WG_N_TREE_LEVELS];
      guint ancestor = tree->leaves[rows[i]];

      while (ancestor > node)
        ancestor = wg_range_tree_get_node (tree, ancestor)->parent;
      for (guint j = 0; j < width; j++)
        term[j] = WG_EQUAL (values[j] = wg_result_get_group (tree->result, rows[i])[levels[j]]);
      if (ancestor == node && wg_tuples_add (terms, values) == predicate->n_terms)
        wg_predicate_add_term (predicate, term);
    }
  return predicate;
}

double *
wg_range_tree_sum_matching (const WgRangeTree *tree, const WgPredicate *predicate)
{
  double *durations = g_new0 (double, tree->nodes->len);

  for (guint row = 0; row < wg_result_get_row_count (tree->result); row++)
    {
      WgValue values[WG_MAX_PREDICATE_WIDTH] = { WG_VALUE_MISSING };

      for (guint i = 0; i < predicate->width; i++)
        for (WgTreeLevel level = 0; level < WG_N_TREE_LEVELS; level++)
          if (g_str_equal (predicate->dimensions[i], wg_range_tree_dimensions[level]))
            values[i] = wg_result_get_group (tree->result, row)[level];
      if (wg_predicate_matches (predicate, values))
        durations[tree->leaves[row]] += get_row_total (tree, 0, row);
    }
  for (guint i = tree->nodes->len - 1; i > 0; i--)
    durations[wg_range_tree_get_node (tree, i)->parent] += durations[i];
  return durations;
}
