#include "model/readers/ncu/report/modules.h"

#include "model/data/tuples.h"

enum
{
  MODULE_ID = 1,
  MODULE_CUBIN = 4,
  MODULE_COMPUTE_CAPABILITY = 6, /* major << 16 | minor */
  MODULE_SOURCE_FILES = 8,
  MODULE_RELOCATIONS = 9,
  N_MODULE_FIELDS
};

enum
{
  SOURCE_FILES_FILES = 1,
  SOURCE_FILE_PATH = 1,
  SOURCE_FILE_TEXT = 2,
  RELOCATIONS_FUNCTIONS = 1,
  RELOCATION_SYMBOL = 1,
  RELOCATION_ADDRESS = 2
};

struct WgNcuModules
{
  GHashTable *cubins_by_bytes; /* the processes of a job usually load equal cubins */
  WgTuples *ids;               /* (process ID, module ID) pairs */
  GPtrArray *cubins;           /* indexed like ids; an element may be NULL */
  GTree *mappings;             /* WgNcuMapping keys, which do not overlap */
  GHashTable *sources;         /* path → GString */
};

static int
compare_mappings (gconstpointer a, gconstpointer b, gpointer data)
{
  const WgNcuMapping *first = a, *second = b;

  if (first->process_id != second->process_id)
    return first->process_id < second->process_id ? -1 : 1;
  /* In descending order, so that the lower bound of an address is the last mapping that starts before it. */
  return (first->start < second->start) - (first->start > second->start);
}

static void
free_text (gpointer text)
{
  g_string_free (text, TRUE);
}

WgNcuModules *
wg_ncu_modules_new (void)
{
  WgNcuModules modules = {
    g_hash_table_new_full (g_bytes_hash, g_bytes_equal, NULL, (GDestroyNotify) wg_cubin_free),
    wg_tuples_new (2),
    g_ptr_array_new (),
    g_tree_new_full (compare_mappings, NULL, g_free, NULL),
    g_hash_table_new_full (g_str_hash, g_str_equal, g_free, free_text),
  };

  return g_memdup2 (&modules, sizeof modules);
}

void
wg_ncu_modules_free (WgNcuModules *modules)
{
  g_hash_table_unref (modules->cubins_by_bytes);
  wg_tuples_free (modules->ids);
  g_ptr_array_unref (modules->cubins);
  g_tree_unref (modules->mappings);
  g_hash_table_unref (modules->sources);
  g_free (modules);
}

static const WgNcuMapping *
find_preceding_mapping (const WgNcuModules *modules, guint32 process_id, guint64 address)
{
  GTreeNode *node = g_tree_lower_bound (modules->mappings, &(WgNcuMapping){ process_id, address });
  const WgNcuMapping *mapping = node != NULL ? g_tree_node_key (node) : NULL;

  return mapping != NULL && mapping->process_id == process_id ? mapping : NULL;
}

const WgNcuMapping *
wg_ncu_modules_find_mapping (const WgNcuModules *modules, guint32 process_id, guint64 address)
{
  const WgNcuMapping *mapping = find_preceding_mapping (modules, process_id, address);

  return mapping != NULL && wg_ncu_mapping_contains (mapping, address) ? mapping : NULL;
}

/* Removes the mappings that @mapping overlaps, whose modules must have been unloaded. */
static void
add_mapping (WgNcuModules *modules, WgNcuMapping mapping)
{
  guint64 last_address = mapping.start + mapping.function->code.length - 1;
  const WgNcuMapping *old;

  if (mapping.start == 0 || last_address < mapping.start)
    return;
  while ((old = find_preceding_mapping (modules, mapping.process_id, last_address)) != NULL
         && (old->start >= mapping.start || wg_ncu_mapping_contains (old, mapping.start)))
    g_tree_remove (modules->mappings, old);
  g_tree_insert (modules->mappings, g_memdup2 (&mapping, sizeof mapping), NULL);
}

static void
load_function (WgNcuModules *modules, guint32 process_id, const WgCubin *cubin, WgSpan symbol_name,
               guint64 address)
{
  const WgElfSymbol *symbol = cubin != NULL ? wg_cubin_find_symbol (cubin, symbol_name) : NULL;
  const WgCubinFunction *function = symbol != NULL ? &cubin->functions[symbol->section] : NULL;

  if (function != NULL && address != 0)
    add_mapping (modules, (WgNcuMapping){ process_id, address - wg_cubin_get_symbol_offset (cubin, symbol),
                                          function });
}

static WgCubin **
get_cubin_slot (WgNcuModules *modules, guint32 process_id, guint64 module_id)
{
  guint index = wg_tuples_add (modules->ids, (WgValue[]){ process_id, (WgValue) module_id });

  g_ptr_array_set_size (modules->cubins, modules->ids->length);
  return (WgCubin **) &modules->cubins->pdata[index];
}

void
wg_ncu_modules_load_function (WgNcuModules *modules, guint32 process_id, WgProtobufMessage module,
                              WgSpan symbol_name, guint64 address)
{
  load_function (modules, process_id,
                 *get_cubin_slot (modules, process_id, wg_protobuf_get_integer (module, MODULE_ID)),
                 symbol_name, address);
}

static WgCubin *
add_cubin (WgNcuModules *modules, guint32 process_id, const WgProtobufField *fields, GError **error)
{
  WgSpan data = fields[MODULE_CUBIN].message.bytes;
  guint32 capability = fields[MODULE_COMPUTE_CAPABILITY].integer;
  g_autoptr (GBytes) bytes = g_bytes_new (data.text, data.length);
  WgCubin *cubin = g_hash_table_lookup (modules->cubins_by_bytes, bytes);

  if (cubin == NULL
      && (cubin = wg_cubin_new (bytes, 10 * (capability >> 16) + (capability & 0xffff), error)) != NULL)
    g_hash_table_insert (modules->cubins_by_bytes, bytes, cubin);
  for (guint i = 0; cubin != NULL && i < cubin->elf->sections->len; i++)
    add_mapping (modules,
                 (WgNcuMapping){ process_id, cubin->functions[i].link_address, &cubin->functions[i] });
  return cubin;
}

gboolean
wg_ncu_modules_read (WgNcuModules *modules, guint32 process_id, WgProtobufMessage module, GError **error)
{
  WgProtobufField fields[N_MODULE_FIELDS];
  WgProtobufMessage entry;
  WgCubin **cubin;

  wg_protobuf_index_fields (module, fields, N_MODULE_FIELDS);
  cubin = get_cubin_slot (modules, process_id, fields[MODULE_ID].integer);
  if (fields[MODULE_CUBIN].message.bytes.length > 0
      && (*cubin = add_cubin (modules, process_id, fields, error)) == NULL)
    return FALSE;
  while (wg_protobuf_next_message (&fields[MODULE_RELOCATIONS].message, RELOCATIONS_FUNCTIONS, &entry))
    load_function (modules, process_id, *cubin, wg_protobuf_get_bytes (entry, RELOCATION_SYMBOL),
                   wg_protobuf_get_integer (entry, RELOCATION_ADDRESS));
  while (wg_protobuf_next_message (&fields[MODULE_SOURCE_FILES].message, SOURCE_FILES_FILES, &entry))
    {
      WgSpan text = wg_protobuf_get_bytes (entry, SOURCE_FILE_TEXT);

      if (text.length > 0)
        g_hash_table_insert (modules->sources, wg_span_copy (wg_protobuf_get_bytes (entry, SOURCE_FILE_PATH)),
                             g_string_new_len (text.text, text.length));
    }
  return TRUE;
}

const GString *
wg_ncu_modules_find_source (const WgNcuModules *modules, const char *path)
{
  return g_hash_table_lookup (modules->sources, path);
}
