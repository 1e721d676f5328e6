#include "model/base/parallel.h"
#include "model/data/tuples.h"
#include "model/gpu/kernel-name.h"
#include "model/study/derive/derive.h"

/* The state shared by all symbols that denote one template instantiation. */
typedef struct
{
  WgValue canonical_index;
  const WgFile *last_file;
  WgValue last_parameters;
  gboolean is_overloaded; /* it occurs with different parameter lists in one file */
} Instantiation;

typedef struct
{
  WgKernelName name;
  guint instantiation_index;
} KernelSymbol;

typedef struct
{
  WgTuples *symbols;
  GArray *parsed_symbols; /* one KernelSymbol for each element of @symbols */
  WgTuples *identities;
  GArray *instantiations; /* one Instantiation for each element of @identities */
  GString *scratch;
  guint argument_index;
  WgValue kernel_kind, copy_kind; /* values of the "kind" dimension */
} DeriveContext;

/* A temporary dimension that holds each record's symbol index, so that each symbol is looked up once. */
#define SYMBOL_INDEX_DIMENSION "spelling number"
#define SYMBOLS_PER_WORKER 500

static const KernelSymbol *
get_kernel_symbol (const DeriveContext *context, WgValue symbol_index)
{
  return &g_array_index (context->parsed_symbols, KernelSymbol, wg_value_to_integer (symbol_index));
}

static const WgKernelName *
get_kernel_name (const DeriveContext *context, WgValue symbol_index)
{
  return &get_kernel_symbol (context, symbol_index)->name;
}

static Instantiation *
get_instantiation (const DeriveContext *context, WgValue symbol_index)
{
  return &g_array_index (context->instantiations, Instantiation,
                         get_kernel_symbol (context, symbol_index)->instantiation_index);
}

static const WgKernelName *
get_canonical_name (const DeriveContext *context, WgValue symbol_index)
{
  return get_kernel_name (context, get_instantiation (context, symbol_index)->canonical_index);
}

static WgValue
derive_symbol_index (const WgValue *symbol, gpointer context)
{
  return wg_value_from_integer (wg_tuples_add (((DeriveContext *) context)->symbols, symbol));
}

static void
parse_symbol_range (guint worker, guint n_workers, gpointer data)
{
  const DeriveContext *context = data;
  guint64 count = context->symbols->length;

  for (guint i = count * worker / n_workers; i < count * (worker + 1) / n_workers; i++)
    wg_kernel_name_parse (wg_value_to_text (context->symbols->values[i]),
                          &g_array_index (context->parsed_symbols, KernelSymbol, i).name);
}

static void
parse_symbols (DeriveContext *context)
{
  guint count = context->symbols->length;

  g_array_set_size (context->parsed_symbols, count);
  wg_run_workers (CLAMP (count / SYMBOLS_PER_WORKER, 1, wg_count_workers ()), parse_symbol_range, context);
  for (guint i = 0; i < count; i++)
    {
      KernelSymbol *kernel_symbol = &g_array_index (context->parsed_symbols, KernelSymbol, i);

      kernel_symbol->instantiation_index = wg_tuples_add (context->identities, &kernel_symbol->name.identity);
      if (kernel_symbol->instantiation_index == context->instantiations->len)
        g_array_append_vals (context->instantiations, &(Instantiation){ wg_value_from_integer (i) }, 1);
    }
}

static void
register_symbol (DeriveContext *context, WgValue symbol_index, const WgFile *file)
{
  Instantiation *instantiation = get_instantiation (context, symbol_index);
  const WgKernelName *name = get_kernel_name (context, symbol_index);

  /* The longest name is canonical: it retains its spaces, and has "true" instead of 1. */
  if (symbol_index != instantiation->canonical_index
      && strlen (wg_value_to_text (name->name))
             > strlen (wg_value_to_text (get_canonical_name (context, symbol_index)->name)))
    instantiation->canonical_index = symbol_index;

  /* Profilers format parameters differently, so parameters are compared only within a file. */
  if (name->parameters == WG_VALUE_MISSING)
    return;
  instantiation->is_overloaded |=
      instantiation->last_file == file && instantiation->last_parameters != name->parameters;
  instantiation->last_file = file;
  instantiation->last_parameters = name->parameters;
}

static void
register_table_symbols (DeriveContext *context, WgTable *table, const WgFile *file)
{
  const WgDimension *symbol_indexes = wg_table_find_dimension (table, SYMBOL_INDEX_DIMENSION);

  for (guint code = 0; code < symbol_indexes->key.n_codes; code++)
    register_symbol (context, symbol_indexes->values[code], file);
}

/* @inputs are a symbol index and an entry number, which distinguishes the rows of a metrics table that have
 * the same symbol. */
static WgValue
build_kernel_label (const DeriveContext *context, WgValue base_name, const WgValue *inputs,
                    gboolean with_parameters, gboolean with_entry)
{
  GString *text;

  with_parameters &= inputs[1] != WG_VALUE_MISSING || get_instantiation (context, inputs[0])->is_overloaded;
  with_entry &= inputs[1] != WG_VALUE_MISSING;
  if (!with_parameters && !with_entry)
    return base_name;

  text = g_string_assign (context->scratch, wg_value_to_text (base_name));
  if (with_parameters)
    wg_value_append (text, get_kernel_name (context, inputs[0])->parameters);
  if (with_entry)
    {
      g_string_append (text, text->len > 0 ? " #" : "#");
      wg_value_append (text, inputs[1]);
    }
  return wg_value_from_text (text->str);
}

static WgValue
derive_kernel (const WgValue *inputs, gpointer context)
{
  return build_kernel_label (context, get_canonical_name (context, inputs[0])->name, inputs, TRUE, TRUE);
}

static WgValue
derive_family (const WgValue *inputs, gpointer context)
{
  return build_kernel_label (context, get_canonical_name (context, inputs[0])->template_name, inputs, TRUE,
                             FALSE);
}

static WgValue
derive_variant (const WgValue *inputs, gpointer context)
{
  return build_kernel_label (context, get_canonical_name (context, inputs[0])->variant, inputs, FALSE, TRUE);
}

static WgValue
derive_template (const WgValue *inputs, gpointer context)
{
  return get_canonical_name (context, inputs[0])->template_name;
}

static WgValue
derive_parameters (const WgValue *inputs, gpointer context)
{
  return get_kernel_name (context, inputs[0])->parameters;
}

static WgValue
derive_argument (const WgValue *inputs, gpointer data)
{
  const DeriveContext *context = data;

  return get_canonical_name (context, inputs[0])->arguments[context->argument_index];
}

static WgValue
derive_kind (const WgValue *inputs, gpointer data)
{
  const DeriveContext *context = data;

  return get_kernel_name (context, inputs[0])->is_copy ? context->copy_kind : context->kernel_kind;
}

static void
derive_table_dimensions (DeriveContext *context, WgTable *table)
{
  const WgDimension *symbol_indexes = wg_table_find_dimension (table, SYMBOL_INDEX_DIMENSION);
  const char *const *inputs = WG_NAMES (SYMBOL_INDEX_DIMENSION, WG_DIMENSION_ENTRY);
  guint n_arguments = 0;

  for (guint code = 0; code < symbol_indexes->key.n_codes; code++)
    {
      guint count = get_canonical_name (context, symbol_indexes->values[code])->n_arguments;

      n_arguments = MAX (n_arguments, count);
    }

  wg_derive_dimension (table, WG_DIMENSION_TEMPLATE, inputs, derive_template, context);
  wg_derive_dimension (table, WG_DIMENSION_KERNEL, inputs, derive_kernel, context);
  wg_derive_dimension (table, WG_DIMENSION_FAMILY, inputs, derive_family, context);
  wg_derive_dimension (table, WG_DIMENSION_VARIANT, inputs, derive_variant, context);
  wg_derive_dimension (table, WG_DIMENSION_PARAMETERS, inputs, derive_parameters, context);
  wg_derive_dimension (table, WG_DIMENSION_KIND, inputs, derive_kind, context);
  for (context->argument_index = 0; context->argument_index < n_arguments; context->argument_index++)
    wg_derive_dimension (table, wg_get_argument_dimension_name (context->argument_index), inputs,
                         derive_argument, context);
  wg_table_remove_field (table, SYMBOL_INDEX_DIMENSION);
}

void
wg_derive_kernels (WgStudy *study)
{
  g_autoptr (WgTuples) symbols = wg_tuples_new (1);
  g_autoptr (WgTuples) identities = wg_tuples_new (1);
  g_autoptr (GArray) parsed_symbols = g_array_new (FALSE, FALSE, sizeof (KernelSymbol));
  g_autoptr (GArray) instantiations = g_array_new (FALSE, FALSE, sizeof (Instantiation));
  g_autoptr (GString) scratch = g_string_new (NULL);
  DeriveContext context = { symbols,
                            parsed_symbols,
                            identities,
                            instantiations,
                            scratch,
                            .kernel_kind = wg_value_from_text ("kernel"),
                            .copy_kind = wg_value_from_text ("copy") };

  for (guint i = 0; i < study->tables->len; i++)
    if (wg_table_find_dimension (wg_study_get_table (study, i), WG_DIMENSION_SYMBOL) != NULL)
      wg_table_derive_dimension (wg_study_get_table (study, i), SYMBOL_INDEX_DIMENSION,
                                 WG_NAMES (WG_DIMENSION_SYMBOL), derive_symbol_index, &context);
  parse_symbols (&context);
  for (guint i = 0; i < study->tables->len; i++)
    if (wg_table_find_dimension (wg_study_get_table (study, i), WG_DIMENSION_SYMBOL) != NULL)
      register_table_symbols (&context, wg_study_get_table (study, i), wg_study_get_table_file (study, i));
  for (guint i = 0; i < study->tables->len; i++)
    if (wg_table_find_dimension (wg_study_get_table (study, i), WG_DIMENSION_SYMBOL) != NULL)
      derive_table_dimensions (&context, wg_study_get_table (study, i));
}
