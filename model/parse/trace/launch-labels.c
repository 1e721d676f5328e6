#include "model/parse/trace/launch-labels.h"

#include "model/data/standard-names.h"
#include "model/gpu/kernel-name.h"
#include "model/parse/trace/trace-private.h"

/* Returns the name of the device @index. ROCm numbers devices differently in events and in their
 * descriptions, so an unknown @index has the name that all devices share, if they do. */
static const char *
find_device_name (const WgTrace *trace, WgValue index)
{
  const char *name = g_hash_table_lookup (trace->device_names, wg_value_to_text (index));
  GHashTableIter iterator;
  gpointer other_name;

  if (name != NULL)
    return name;
  for (g_hash_table_iter_init (&iterator, trace->device_names);
       g_hash_table_iter_next (&iterator, NULL, &other_name); name = other_name)
    if (name != NULL && name != other_name)
      return NULL;
  return name;
}

void
wg_trace_name_devices (const WgTrace *trace, WgTable *table)
{
  WgDimension indices = *wg_table_find_dimension (table, WG_DIMENSION_DEVICE);
  WgValue *names = wg_table_take_block (table, g_new0 (WgValue, indices.key.n_codes));
  g_autoptr (GHashTable) used_names = g_hash_table_new (NULL, NULL);
  gboolean has_duplicates = FALSE;

  for (guint code = 0; code < indices.key.n_codes; code++)
    if (indices.values[code] != WG_VALUE_MISSING)
      {
        const char *name = find_device_name (trace, indices.values[code]);

        names[code] = wg_value_from_text (name != NULL ? name : "GPU");
        has_duplicates |= name == NULL || !g_hash_table_add (used_names, (gpointer) name);
      }
  for (guint code = 0; has_duplicates && code < indices.key.n_codes; code++)
    if (names[code] != WG_VALUE_MISSING)
      {
        g_autofree char *name = g_strdup_printf ("%s (%s)", wg_value_to_text (names[code]),
                                                 wg_value_to_text (indices.values[code]));

        names[code] = wg_value_from_text (name);
      }
  wg_table_set_dimension (table, (WgDimension){ WG_DIMENSION_DEVICE, indices.key, names });
}

/* A trace tells kernels from copies, whatever their names. */
static WgValue
derive_kind (const WgValue *symbol, gpointer data)
{
  return wg_value_from_text (wg_value_to_text (*symbol)[0] == '[' ? "copy" : "kernel");
}

static WgValue
derive_activity (const WgValue *symbol, gpointer data)
{
  const char *text = wg_value_to_text (*symbol);

  /* ROCm copies and fills memory with kernels of its own. */
  if (wg_symbol_is_copy (text) || g_str_has_prefix (text, "__amd_rocclr_"))
    return wg_value_from_text ("copy");
  return wg_value_from_text (
      wg_text_matches_any_glob (text,
                                WG_NAMES ("nccl*", "void nccl*", "_Z*nccl*Kernel*", "rccl*", "void rccl*",
                                          "msccl*", "void msccl*", "nvshmem*", "void nvshmem*",
                                          "*multimem_all_*", "*_shot_all_reduce*", "*cross_device_reduce_*"))
          ? "communication"
          : "compute");
}

void
wg_trace_classify_symbols (WgTable *table)
{
  wg_table_derive_dimension (table, WG_DIMENSION_KIND, WG_NAMES (WG_DIMENSION_SYMBOL), derive_kind, NULL);
  wg_table_derive_dimension (table, WG_DIMENSION_ACTIVITY, WG_NAMES (WG_DIMENSION_SYMBOL), derive_activity,
                             NULL);
}
