#include "model/parse/label-redaction.h"

#include <string.h>

#include "model/base/intern.h"
#include "model/base/path-redaction.h"

#define MAX_RETAINED_DIRECTORIES 8

typedef struct
{
  const char *text;
  gsize redacted_length; /* of the prefix of @text to redact; the remainder is retained */
  const char *result;    /* interned */
} Label;

static void
redact_label (Label *label)
{
  g_autofree char *prefix = wg_redact_paths ((WgSpan){ label->text, label->redacted_length });
  g_autofree char *result = g_strconcat (prefix, label->text + label->redacted_length, NULL);

  label->result = wg_intern_text (result);
}

/* Retains one more directory of the last path in @label. Returns FALSE if there is none. */
static gboolean
retain_directory (Label *label)
{
  WgSpan component = wg_path_get_basename ((WgSpan){ label->text, label->redacted_length });

  if (component.text <= label->text + 1 || strcspn (component.text, " \"=:,;") < component.length
      || g_str_has_prefix (label->result, "~") || strstr (label->result, " ~") != NULL
      || strstr (label->result, "=~") != NULL)
    return FALSE;
  label->redacted_length = (gsize) (component.text - label->text) - 1;
  redact_label (label);
  return TRUE;
}

/* Extends the labels that have equal results. Returns FALSE if no label changed. */
static gboolean
extend_equal_labels (GArray *labels)
{
  g_autoptr (GHashTable) results = g_hash_table_new (NULL, NULL);
  g_autoptr (GHashTable) duplicates = g_hash_table_new (NULL, NULL);
  gboolean has_changed = FALSE;

  for (guint i = 0; i < labels->len; i++)
    if (!g_hash_table_add (results, (gpointer) g_array_index (labels, Label, i).result))
      g_hash_table_add (duplicates, (gpointer) g_array_index (labels, Label, i).result);
  for (guint i = 0; i < labels->len; i++)
    if (g_hash_table_contains (duplicates, g_array_index (labels, Label, i).result))
      has_changed |= retain_directory (&g_array_index (labels, Label, i));
  return has_changed;
}

/* Returns the distinct values of @dimension that may contain a path. */
static GArray *
list_labels (const WgDimension *dimension)
{
  g_autoptr (GHashTable) texts = g_hash_table_new (NULL, NULL);
  GArray *labels = g_array_new (FALSE, FALSE, sizeof (Label));

  for (guint code = 0; code < dimension->key.n_codes; code++)
    {
      WgValue value = dimension->values[code];
      const char *text = wg_value_is_number (value) ? NULL : wg_value_to_text (value);

      if (text != NULL && strpbrk (text, "/\\") != NULL && g_hash_table_add (texts, (gpointer) text))
        {
          Label label = { text, strlen (text) };

          redact_label (&label);
          g_array_append_val (labels, label);
        }
    }
  return labels;
}

static WgValue
derive_redacted_label (const WgValue *value, gpointer results)
{
  const char *result =
      wg_value_is_number (*value) ? NULL : g_hash_table_lookup (results, wg_value_to_text (*value));

  return result != NULL ? wg_value_from_text (result) : *value;
}

void
wg_table_redact_labels (WgTable *table)
{
  for (guint i = 0; i < table->dimensions->len; i++)
    {
      const char *name = wg_table_get_dimension (table, i)->name;
      g_autoptr (GArray) labels = list_labels (wg_table_get_dimension (table, i));
      g_autoptr (GHashTable) results = g_hash_table_new (NULL, NULL);

      for (guint depth = 0; depth < MAX_RETAINED_DIRECTORIES && extend_equal_labels (labels); depth++)
        continue;
      for (guint j = 0; j < labels->len; j++)
        {
          const Label *label = &g_array_index (labels, Label, j);

          if (!g_str_equal (label->text, label->result))
            g_hash_table_insert (results, (gpointer) label->text, (gpointer) label->result);
        }
      if (g_hash_table_size (results) > 0)
        wg_table_derive_dimension (table, name, WG_NAMES (name), derive_redacted_label, results);
    }
}
