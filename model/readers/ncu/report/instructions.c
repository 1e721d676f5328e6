#include "model/readers/ncu/report/instructions.h"

#include <glib/gi18n.h>

#include "model/data/record-copy.h"
#include "model/readers/ncu/metric-labels.h"
#include "model/readers/ncu/report/locations.h"
#include "model/readers/ncu/report/values.h"

#define EXECUTED "inst_executed"
#define MAX_GROUPS 64U
#define MAX_GROUP_MEMBERS 256

/* Averages per executed instruction, which are recomputed from the first total that the report has. */
static const struct
{
  const char *name, *total, *formula_prefix;
} averages[] = {
  { "derived__avg_thread_executed", "thread_inst_executed", "" },
  { "derived__avg_thread_executed", "thread_inst_executed_true", "" },
  { "derived__avg_thread_executed_true", "thread_inst_executed_true", "" },
  { "derived__avg_thread_unexecuted_true", "thread_inst_executed_true", "32 - " },
};

/* The values of these metrics are bit masks, in the order of WgNcuInstruction.access_masks. */
static const char *const access_metrics[WG_NCU_N_ACCESS_MASKS] = { "memory_type", "memory_access_type",
                                                                   "memory_access_size_type" };

struct WgNcuInstructions
{
  WgReadContext *context;
  const WgNcuModules *modules;
  WgBuilder *builder;
  GHashTable *groups;       /* name → GStrv of members */
  WgTuples *kernel_keys;    /* (symbol, device) pairs */
  GArray *first_launches;   /* guint, indexed like kernel_keys: a record of the launch table */
  WgTuples *addresses;      /* (function, offset) pairs */
  GArray *instructions;     /* WgNcuInstruction, indexed like addresses */
  WgTuples *records;        /* (kernel index, instruction index) pairs */
  WgTuples *kernel_metrics; /* the (kernel index, slot) pairs that were collected */
  guint32 process_id;
  guint kernel;
};

WgNcuInstructions *
wg_ncu_instructions_new (WgReadContext *context, const WgNcuModules *modules)
{
  WgNcuInstructions instructions = {
    context,
    modules,
    wg_builder_new (&wg_lines_schema, (WgDialect){ 0 }),
    g_hash_table_new_full (g_str_hash, g_str_equal, NULL, (GDestroyNotify) g_strfreev),
    wg_tuples_new (2),
    g_array_new (FALSE, FALSE, sizeof (guint)),
    wg_tuples_new (2),
    g_array_new (FALSE, FALSE, sizeof (WgNcuInstruction)),
    wg_tuples_new (2),
    wg_tuples_new (2),
  };

  return g_memdup2 (&instructions, sizeof instructions);
}

void
wg_ncu_instructions_free (WgNcuInstructions *instructions)
{
  g_clear_pointer (&instructions->builder, wg_builder_free);
  g_hash_table_unref (instructions->groups);
  wg_tuples_free (instructions->kernel_keys);
  g_array_unref (instructions->first_launches);
  wg_tuples_free (instructions->addresses);
  g_array_unref (instructions->instructions);
  wg_tuples_free (instructions->records);
  wg_tuples_free (instructions->kernel_metrics);
  g_free (instructions);
}

void
wg_ncu_instructions_add_group (WgNcuInstructions *instructions, const char *name, WgSpan members)
{
  g_autofree char *list = NULL;

  if (g_hash_table_contains (instructions->groups, name)
      || g_hash_table_size (instructions->groups) >= MAX_GROUPS)
    return;
  list = wg_span_copy (members);
  g_hash_table_insert (instructions->groups, (gpointer) name, g_strsplit (list, ",", MAX_GROUP_MEMBERS));
}

void
wg_ncu_instructions_begin_launch (WgNcuInstructions *instructions, guint32 process_id, guint record,
                                  WgValue symbol, WgValue device)
{
  instructions->process_id = process_id;
  instructions->kernel = wg_tuples_add (instructions->kernel_keys, (WgValue[]){ symbol, device });
  if (instructions->kernel == instructions->first_launches->len)
    g_array_append_val (instructions->first_launches, record);
}

static guint
add_instruction (WgNcuInstructions *instructions, const WgCubinFunction *function, guint offset)
{
  guint index = wg_tuples_add (instructions->addresses, (WgValue[]){ (WgValue) (gintptr) function, offset });

  if (index == instructions->instructions->len)
    g_array_append_vals (instructions->instructions, &(WgNcuInstruction){ function, offset }, 1);
  return index;
}

/* Returns FALSE if the table exceeds the size limits. */
static gboolean
add_value (WgNcuInstructions *instructions, guint instruction, guint slot, double value)
{
  WgBuilder *builder = instructions->builder;
  guint record = wg_tuples_add (instructions->records, (WgValue[]){ instructions->kernel, instruction });
  double *total;

  if (record == builder->n_records)
    {
      wg_builder_append_record (builder);
      if (!wg_read_context_check_size (instructions->context, builder))
        return FALSE;
    }
  total = &wg_builder_get_array (builder, slot, WG_ARRAY_VALUES)[record];
  if (g_array_index (builder->metrics, WgMetricSlot, slot).metric.aggregation == WG_AGGREGATION_MAX)
    *total = fmax (*total, value);
  else if (!isnan (value))
    *total = isnan (*total) ? value : *total + value;
  return TRUE;
}

static guint
add_metric (WgNcuInstructions *instructions, const char *name)
{
  /* The maximum of a ratio is its only value if the launches agree. */
  gboolean is_ratio = wg_text_matches_any_glob (name, WG_NAMES ("*_nway", "derived__*avg_*"));
  guint slot = wg_builder_add_metric (
      instructions->builder,
      (WgMetric){ name, .aggregation = is_ratio ? WG_AGGREGATION_MAX : WG_AGGREGATION_SUM });

  wg_tuples_add (instructions->kernel_metrics, (WgValue[]){ instructions->kernel, slot });
  return slot;
}

static const WgNcuMapping *
find_mapping (const WgNcuInstructions *instructions, const WgProtobufField *address)
{
  return address->type == WG_PROTOBUF_VARINT
             ? wg_ncu_modules_find_mapping (instructions->modules, instructions->process_id, address->integer)
             : NULL;
}

/* The first instances may be in code of the driver, which the report omits. */
static gboolean
is_per_instruction (const WgNcuInstructions *instructions, WgProtobufMessage instances)
{
  WgNcuInstance instance;

  while (wg_ncu_next_instance (&instances, &instance) && instance.key.integer >= WG_NCU_MIN_ADDRESS
         && instance.key.integer <= WG_NCU_MAX_ADDRESS)
    if (find_mapping (instructions, &instance.key) != NULL)
      return TRUE;
  return FALSE;
}

void
wg_ncu_instructions_read_metric (WgNcuInstructions *instructions, const char *name,
                                 WgProtobufMessage instances)
{
  const WgNcuMapping *mapping = NULL;
  guint mask_index = 0, slot = WG_NOT_FOUND;
  WgNcuInstance instance;

  if (!is_per_instruction (instructions, instances) || g_str_has_suffix (name, "_evict_type"))
    return;
  while (mask_index < WG_NCU_N_ACCESS_MASKS && !g_str_equal (name, access_metrics[mask_index]))
    mask_index++;
  if (mask_index == WG_NCU_N_ACCESS_MASKS)
    slot = add_metric (instructions, wg_intern_text (name));
  if (!wg_read_context_check_size (instructions->context, instructions->builder))
    return;

  while (wg_ncu_next_instance (&instances, &instance))
    {
      guint index;

      if ((mapping == NULL || !wg_ncu_mapping_contains (mapping, instance.key.integer))
          && (mapping = find_mapping (instructions, &instance.key)) == NULL)
        continue;
      index = add_instruction (instructions, mapping->function, instance.key.integer - mapping->start);
      if (slot == WG_NOT_FOUND)
        g_array_index (instructions->instructions, WgNcuInstruction, index).access_masks[mask_index] |=
            (guint) instance.value.integer;
      else if (!add_value (instructions, index, slot, wg_ncu_field_to_finite_number (&instance.value)))
        return;
    }
}

/* A metric that was collected for a kernel omits the instructions for which it is 0. */
static void
fill_zeros (const WgNcuInstructions *instructions, WgTable *table)
{
  for (guint slot = 0; slot < table->columns->len; slot++)
    {
      double *values = (double *) wg_table_get_column (table, slot)->values;

      for (guint i = 0; i < table->n_records; i++)
        if (isnan (values[i])
            && wg_tuples_find (instructions->kernel_metrics,
                               (WgValue[]){ wg_tuples_get (instructions->records, i)[0], slot })
                   != WG_NOT_FOUND)
          values[i] = 0;
    }
}

static void
add_group_column (WgTable *table, const char *name, char **members)
{
  double *totals = NULL;

  for (; *members != NULL; members++)
    {
      const double *values = wg_table_find_values (table, *members);

      if (values != NULL && totals == NULL)
        totals = wg_table_take_block (table, g_memdup2 (values, table->n_records * sizeof *values));
      else
        for (guint i = 0; values != NULL && i < table->n_records; i++)
          totals[i] = isnan (totals[i]) ? values[i] : totals[i] + (isnan (values[i]) ? 0 : values[i]);
    }
  if (totals != NULL)
    wg_table_set_column (table, (WgColumn){ { name }, totals });
}

static void
add_group_columns (const WgNcuInstructions *instructions, const WgNcuLabels *labels, WgTable *table)
{
  g_autoptr (GList) names = g_list_sort (g_hash_table_get_keys (instructions->groups), (GCompareFunc) strcmp);

  for (const GList *name = names; name != NULL; name = name->next)
    if (wg_ncu_labels_find_source_label (labels, name->data) != NULL)
      add_group_column (table, name->data, g_hash_table_lookup (instructions->groups, name->data));
}

/* The raw name becomes the alias. It cannot remain the name, which is that of the total in the launch table.
 */
static void
apply_labels (const WgNcuLabels *labels, WgTable *table)
{
  for (guint i = 0; i < table->columns->len; i++)
    {
      WgMetric *metric = &wg_table_get_column (table, i)->metric;
      const char *label = wg_ncu_labels_find_source_label (labels, metric->name);
      g_autofree char *known_label = wg_ncu_find_source_label (metric->name);
      g_autofree char *default_label = g_strconcat (metric->name, " (SASS)", NULL);

      label = label != NULL ? label : known_label;
      if (label == NULL || wg_table_find_column (table, label) != NULL)
        label = default_label;
      metric->alias = metric->name;
      metric->name = wg_intern_text (label);
    }
}

static void
define_averages (WgTable *table)
{
  const WgColumn *executed = wg_table_find_column (table, EXECUTED);

  for (gsize i = 0; executed != NULL && i < G_N_ELEMENTS (averages); i++)
    {
      WgColumn *average = (WgColumn *) wg_table_find_column (table, averages[i].name);
      const WgColumn *total = wg_table_find_column (table, averages[i].total);
      g_autofree char *formula = NULL;

      if (average == NULL || average->values == NULL || total == NULL)
        continue;
      formula = g_strdup_printf ("%s[%s] / [%s]", averages[i].formula_prefix, total->metric.name,
                                 executed->metric.name);
      average->metric.formula = wg_intern_text (formula);
      average->metric.aggregation = WG_AGGREGATION_FORMULA;
      average->values = NULL;
    }
}

/* Returns a key whose codes are element @member of each pair in instructions->records. */
static WgKey
pack_key (const WgNcuInstructions *instructions, WgTable *table, guint member, guint n_codes)
{
  g_autofree guint32 *codes = g_new (guint32, table->n_records);

  for (guint i = 0; i < table->n_records; i++)
    codes[i] = wg_tuples_get (instructions->records, i)[member];
  return wg_table_pack_key (table, codes, n_codes);
}

void
wg_ncu_instructions_finish (WgNcuInstructions *instructions, const WgNcuLabels *labels,
                            const WgTable *launches)
{
  WgTable *table = wg_builder_finish (g_steal_pointer (&instructions->builder));

  if (table->n_records == 0)
    wg_notes_add (instructions->context->file->notes, 0,
                  _ ("This report has no metrics per line of code. To add them, compile with -lineinfo and "
                     "profile with “--set full --import-source yes”"));
  else
    {
      fill_zeros (instructions, table);
      add_group_columns (instructions, labels, table);
      apply_labels (labels, table);
      define_averages (table);
      wg_table_copy_dimensions (table, pack_key (instructions, table, 0, instructions->first_launches->len),
                                launches, (const guint *) instructions->first_launches->data,
                                WG_NAMES (WG_DIMENSION_SYMBOL, WG_DIMENSION_DEVICE));
      wg_ncu_locate_instructions (instructions->context, instructions->modules, instructions->instructions,
                                  table, pack_key (instructions, table, 1, instructions->instructions->len));
    }
  wg_read_context_add_table (instructions->context, table);
}
