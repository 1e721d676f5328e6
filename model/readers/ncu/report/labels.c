#include "model/readers/ncu/report/labels.h"

#include "model/data/tuples.h"
#include "model/gpu/dimension-registry.h"
#include "model/readers/ncu/report/values.h"

enum
{
  SECTION_ID = 1,
  SECTION_TITLE = 2,
  SECTION_HEADER = 4,
  SECTION_METRICS = 6, /* older reports list the per-instruction metrics here */
  SECTION_SOURCE_METRICS = 13,
  HEADER_METRICS = 2,
  LIST_METRICS = 1,
  METRIC_NAME = 1,
  METRIC_LABEL = 2,
  METRIC_ALTERNATIVES = 7 /* for other GPUs; these have a name and an optional label */
};

#define MAX_LABELS WG_MAX_COLUMNS

/* The field numbers from a section to the metrics of its timelines: body, item, timeline, group, row, metric.
 */
static const guint timeline_metric_path[] = { 5, 1, 113, 2, 4, 4, 0 };

/* The strings are interned. */
typedef struct
{
  const char *raw_name, *label, *section;
} Label;

struct WgNcuLabels
{
  WgTuples *section_ids;
  GArray *header_labels;                     /* Label */
  GHashTable *source_labels, *series_labels; /* raw name → label */
};

WgNcuLabels *
wg_ncu_labels_new (void)
{
  WgNcuLabels labels = { wg_tuples_new (1), g_array_new (FALSE, FALSE, sizeof (Label)),
                         g_hash_table_new (g_str_hash, g_str_equal),
                         g_hash_table_new (g_str_hash, g_str_equal) };

  return g_memdup2 (&labels, sizeof labels);
}

void
wg_ncu_labels_free (WgNcuLabels *labels)
{
  wg_tuples_free (labels->section_ids);
  g_array_unref (labels->header_labels);
  g_hash_table_unref (labels->source_labels);
  g_hash_table_unref (labels->series_labels);
  g_free (labels);
}

static const char *
read_text (WgProtobufMessage message, guint number)
{
  return wg_value_to_text (wg_ncu_read_name (wg_protobuf_get_message (message, number)));
}

/* Appends @metric and its alternatives to @array, if they have a label. */
static void
read_metric (WgProtobufMessage metric, const char *section, GArray *array)
{
  const char *default_label = read_text (metric, METRIC_LABEL);
  WgProtobufMessage alternative = metric;

  do
    {
      Label label = { read_text (alternative, METRIC_NAME), read_text (alternative, METRIC_LABEL), section };

      if (label.label[0] == '\0')
        label.label = default_label;
      if (label.label[0] != '\0' && array->len < MAX_LABELS)
        g_array_append_val (array, label);
    }
  while (wg_protobuf_next_message (&metric, METRIC_ALTERNATIVES, &alternative));
}

static void
read_metrics (WgProtobufMessage section, guint list_field, guint metric_field, GArray *array)
{
  WgProtobufMessage list = wg_protobuf_get_message (section, list_field), metric;
  const char *title = read_text (section, SECTION_TITLE);

  while (wg_protobuf_next_message (&list, metric_field, &metric))
    read_metric (metric, title, array);
}

/* Reads the metrics that are nested in @message at the 0-terminated @path of field numbers. */
static void
read_nested_metrics (WgProtobufMessage message, const guint *path, GArray *array)
{
  WgProtobufMessage nested;

  if (*path == 0)
    read_metric (message, "", array);
  while (*path != 0 && wg_protobuf_next_message (&message, *path, &nested))
    read_nested_metrics (nested, path + 1, array);
}

/* Empties @array, whose elements are Label. */
static void
move_labels (GArray *array, GHashTable *labels_by_name)
{
  for (guint i = 0; i < array->len; i++)
    g_hash_table_insert (labels_by_name, (gpointer) g_array_index (array, Label, i).raw_name,
                         (gpointer) g_array_index (array, Label, i).label);
  g_array_set_size (array, 0);
}

void
wg_ncu_labels_read_section (WgNcuLabels *labels, WgProtobufMessage section)
{
  WgValue id = wg_ncu_read_name (wg_protobuf_get_message (section, SECTION_ID));
  g_autoptr (GArray) array = NULL;

  if (wg_tuples_find (labels->section_ids, &id) != WG_NOT_FOUND)
    return;
  wg_tuples_add (labels->section_ids, &id);
  read_metrics (section, SECTION_HEADER, HEADER_METRICS, labels->header_labels);
  array = g_array_new (FALSE, FALSE, sizeof (Label));
  read_metrics (section, SECTION_METRICS, LIST_METRICS, array);
  read_metrics (section, SECTION_SOURCE_METRICS, LIST_METRICS, array);
  move_labels (array, labels->source_labels);
  read_nested_metrics (section, timeline_metric_path, array);
  move_labels (array, labels->series_labels);
}

const char *
wg_ncu_labels_find_source_label (const WgNcuLabels *labels, const char *raw_name)
{
  return g_hash_table_lookup (labels->source_labels, raw_name);
}

const char *
wg_ncu_labels_find_series_label (const WgNcuLabels *labels, const char *raw_name)
{
  return g_hash_table_lookup (labels->series_labels, raw_name);
}

static void
add_labeled_dimension (WgTable *launches, const Label *label)
{
  const WgDimension *dimension = wg_table_find_dimension (launches, label->raw_name);

  if (dimension != NULL && wg_table_find_dimension (launches, label->label) == NULL
      && wg_table_find_column (launches, label->label) == NULL && !wg_is_standard_dimension (label->label)
      && launches->dimensions->len + launches->columns->len < WG_MAX_COLUMNS)
    wg_table_set_dimension (launches, (WgDimension){ label->label, dimension->key, dimension->values });
}

/* Appends the unit or the section to the label at @index if another metric has the same label. @columns has
 * the column of each label, or NULL. */
static char *
build_unique_name (const Label *labels, const WgColumn *const *columns, guint n_labels, guint index)
{
  GString *name = g_string_new (labels[index].label);
  const char *unit = columns[index]->metric.unit;
  gboolean needs_unit = FALSE, needs_section = FALSE;

  for (guint i = 0; i < n_labels; i++)
    if (labels[i].label == labels[index].label && columns[i] != NULL && columns[i] != columns[index])
      {
        needs_unit |= columns[i]->metric.unit != unit;
        needs_section |= columns[i]->metric.unit == unit && labels[i].section != labels[index].section;
      }
  if (needs_unit && unit[0] != '\0')
    g_string_append_printf (name, " (%s)", unit);
  if (needs_section)
    g_string_append_printf (name, " (%s)", labels[index].section);
  return g_string_free (name, FALSE);
}

void
wg_ncu_labels_apply (const WgNcuLabels *labels, WgTable *launches)
{
  const Label *entries = (const Label *) labels->header_labels->data;
  guint n_labels = labels->header_labels->len;
  g_autofree const WgColumn **columns = g_new (const WgColumn *, n_labels);
  g_autoptr (GArray) copies = g_array_new (FALSE, FALSE, sizeof (WgColumn));

  for (guint i = 0; i < n_labels; i++)
    columns[i] = wg_table_find_column (launches, entries[i].raw_name);
  for (guint i = 0; i < n_labels; i++)
    {
      g_autofree char *name = columns[i] != NULL ? build_unique_name (entries, columns, n_labels, i) : NULL;
      WgColumn *column = (WgColumn *) columns[i];

      if (name == NULL || g_str_equal (column->metric.name, WG_METRIC_DURATION)
          || wg_table_find_column (launches, name) != NULL)
        continue;
      /* A metric with several labels gets a column for each, and they share their values. */
      if (column->metric.name != entries[i].raw_name)
        {
          g_array_append_val (copies, *column);
          column = &g_array_index (copies, WgColumn, copies->len - 1);
        }
      column->metric.alias = column == columns[i] ? entries[i].raw_name : NULL;
      column->metric.name = wg_intern_text (name);
    }
  for (guint i = 0; i < copies->len && launches->columns->len < WG_MAX_COLUMNS; i++)
    wg_table_set_column (launches, g_array_index (copies, WgColumn, i));
  for (guint i = 0; i < n_labels; i++)
    add_labeled_dimension (launches, &entries[i]);
}
