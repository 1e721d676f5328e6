#include "ui/sql/schema-browser.h"

#include <glib/gi18n.h>

#include "model/query/record-view.h"
#include "model/store/sql-suggestions.h"
#include "ui/widgets/widgets.h"

/* Object data key of the items that name a view. They are the headings of its columns, and match every
 * search. */
#define IS_VIEW_DATA_KEY "is-view"

static void
add_name (GListStore *names, const char *name, gboolean is_view)
{
  g_autoptr (GtkStringObject) item = gtk_string_object_new (name);

  g_object_set_data (G_OBJECT (item), IS_VIEW_DATA_KEY, GINT_TO_POINTER (is_view));
  g_list_store_append (names, item);
}

static GListModel *
list_names (const WgStudy *study)
{
  GListStore *names = g_list_store_new (GTK_TYPE_STRING_OBJECT);

  for (const WgTableSchema *const *schema = wg_table_schemas; *schema != NULL; schema++)
    if (wg_study_count_records (study, *schema) > 0)
      {
        g_auto (GStrv) columns = wg_sql_list_columns (study, *schema);

        add_name (names, (*schema)->name, TRUE);
        for (char **column = columns; *column != NULL; column++)
          add_name (names, *column, FALSE);
      }
  return G_LIST_MODEL (names);
}

static gboolean
is_item_visible (gpointer item, gpointer search_filter)
{
  return g_object_get_data (item, IS_VIEW_DATA_KEY) != NULL || gtk_filter_match (search_filter, item);
}

static void
on_search_changed (GtkFilter *filter)
{
  gtk_filter_changed (filter, GTK_FILTER_CHANGE_DIFFERENT);
}

static GtkFilter *
create_filter (GtkWidget *entry)
{
  GtkStringFilter *search_filter =
      gtk_string_filter_new (gtk_property_expression_new (GTK_TYPE_STRING_OBJECT, NULL, "string"));
  GtkCustomFilter *filter = gtk_custom_filter_new (is_item_visible, search_filter, g_object_unref);

  g_object_bind_property (entry, "text", search_filter, "search", G_BINDING_DEFAULT);
  g_signal_connect_object (search_filter, "changed", G_CALLBACK (on_search_changed), filter,
                           G_CONNECT_SWAPPED);
  return GTK_FILTER (filter);
}

static void
bind_row (GtkListItemFactory *factory, GtkListItem *row)
{
  gpointer item = gtk_list_item_get_item (row);
  gboolean is_view = g_object_get_data (item, IS_VIEW_DATA_KEY) != NULL;
  GtkWidget *label = wg_label_new (gtk_string_object_get_string (item), is_view ? "heading" : NULL);

  g_object_set (label, "margin-start", is_view ? 0 : 14, "ellipsize", PANGO_ELLIPSIZE_MIDDLE, "tooltip-text",
                gtk_string_object_get_string (item), NULL);
  gtk_list_item_set_child (row, label);
}

static void
on_row_activated (GtkListView *list, guint position, GtkTextView *text_view)
{
  g_autoptr (GtkStringObject) item =
      g_list_model_get_item (G_LIST_MODEL (gtk_list_view_get_model (list)), position);
  GtkTextBuffer *buffer = gtk_text_view_get_buffer (text_view);

  gtk_text_buffer_begin_user_action (buffer);
  gtk_text_buffer_delete_selection (buffer, TRUE, TRUE);
  gtk_text_buffer_insert_at_cursor (buffer, gtk_string_object_get_string (item), -1);
  gtk_text_buffer_end_user_action (buffer);
  gtk_popover_popdown (GTK_POPOVER (gtk_widget_get_ancestor (GTK_WIDGET (list), GTK_TYPE_POPOVER)));
  gtk_widget_grab_focus (GTK_WIDGET (text_view));
}

GtkWidget *
wg_schema_browser_new (const WgStudy *study, GtkTextView *text_view)
{
  GtkWidget *entry = wg_widget_set_tooltip_and_label (gtk_search_entry_new (), _ ("Find a Column"));
  GtkListItemFactory *factory = gtk_signal_list_item_factory_new ();
  GtkFilterListModel *names = gtk_filter_list_model_new (list_names (study), create_filter (entry));
  GtkWidget *box = gtk_box_new (GTK_ORIENTATION_VERTICAL, 6);
  GtkWidget *popover = g_object_new (GTK_TYPE_POPOVER, "child", box, NULL);
  GtkWidget *list;

  g_signal_connect (factory, "bind", G_CALLBACK (bind_row), NULL);
  list = gtk_list_view_new (GTK_SELECTION_MODEL (gtk_no_selection_new (G_LIST_MODEL (names))), factory);
  gtk_list_view_set_single_click_activate (GTK_LIST_VIEW (list), TRUE);
  g_signal_connect (list, "activate", G_CALLBACK (on_row_activated), text_view);
  g_signal_connect_swapped (entry, "stop-search", G_CALLBACK (gtk_popover_popdown), popover);

  gtk_widget_add_css_class (popover, "metric-chooser");
  gtk_box_append (GTK_BOX (box), entry);
  gtk_box_append (GTK_BOX (box),
                  g_object_new (GTK_TYPE_SCROLLED_WINDOW, "child", list, "hscrollbar-policy",
                                GTK_POLICY_NEVER, "width-request", 320, "height-request", 260, NULL));
  return popover;
}
