#include "ui/sidebar/pool-button.h"

#include <glib/gi18n.h>

#include "model/gpu/dimension-registry.h"
#include "model/query/partitions.h"

/* Returns the value of WG_SETTING_POOL with @partition added or removed; an empty string for none. */
static char *
build_setting (const WgStudy *study, const char *partition, gboolean is_pooled)
{
  g_auto (GStrv) previous = wg_settings_list_pooled_dimensions (study->settings);
  g_autoptr (GPtrArray) names = g_ptr_array_new_null_terminated (1, NULL, TRUE);

  /* If @partition is not listed, other dimensions pool it by determining it, and all are removed. */
  if (is_pooled || g_strv_contains ((const char *const *) previous, partition))
    for (char **name = previous; *name != NULL; name++)
      if (!g_str_equal (*name, partition))
        g_ptr_array_add (names, *name);
  if (is_pooled)
    g_ptr_array_add (names, (gpointer) partition);
  return g_strjoinv (",", (char **) names->pdata);
}

static void
on_toggled (GtkCheckButton *button, WgState *state)
{
  const char *partition = wg_intern_text (gtk_widget_get_name (GTK_WIDGET (button)));
  gboolean is_pooled = gtk_check_button_get_active (button);
  g_autofree char *setting = build_setting (wg_state_get_study (state), partition, is_pooled);

  if (is_pooled && wg_selection_find_predicate (wg_state_get_selection (state), partition) != NULL)
    wg_state_remove_predicate (state, partition);
  wg_state_set_setting (state, WG_SETTING_STUDY, WG_SETTING_POOL, setting[0] != '\0' ? setting : NULL);
}

GtkWidget *
wg_pool_button_new (WgState *state, const char *partition)
{
  /* Translators: "Aggregate over every fault model". */
  g_autofree char *tooltip =
      g_strdup_printf (_ ("Aggregate over every %s"), wg_dimension_get_label (partition));
  GtkWidget *button =
      g_object_new (GTK_TYPE_CHECK_BUTTON, "label", _ ("Pool"), "name", partition, "tooltip-text", tooltip,
                    "active", wg_study_pools_partition (wg_state_get_study (state), partition), NULL);

  gtk_accessible_update_property (GTK_ACCESSIBLE (button), GTK_ACCESSIBLE_PROPERTY_DESCRIPTION, tooltip, -1);
  g_signal_connect_object (button, "toggled", G_CALLBACK (on_toggled), state, 0);
  return button;
}
