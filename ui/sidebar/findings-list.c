#include "ui/sidebar/findings-list.h"

#include <glib/gi18n.h>

#include "charts/core/scope.h"
#include "model/analysis/findings.h"
#include "ui/widgets/widgets.h"

#define INITIAL_CARD_COUNT 3

typedef struct
{
  WgStudy *study;
  WgSelection *run_selection;
} FindingsRequest;

struct _WgFindingsList
{
  GtkBox parent;
  WgState *state;
  FindingsRequest current_request;
  GCancellable *request_cancellable;
  GPtrArray *findings;
  GPtrArray *recommendation_labels; /* one per card, visible while the card is selected */
  gboolean is_expanded;
};

G_DEFINE_FINAL_TYPE (WgFindingsList, wg_findings_list, GTK_TYPE_BOX)

static void
clear_request (FindingsRequest *request)
{
  g_clear_pointer (&request->study, wg_study_unref);
  g_clear_pointer (&request->run_selection, wg_selection_unref);
}

static void
free_request (gpointer request)
{
  clear_request (request);
  g_free (request);
}

static WgSelection *
create_finding_selection (WgFindingsList *self, const WgFinding *finding)
{
  WgSelection *selection = wg_selection_copy (self->current_request.run_selection);

  for (guint i = 0; i < wg_selection_get_count (finding->selection); i++)
    wg_selection_set_predicate (selection,
                                wg_predicate_ref (wg_selection_get_predicate (finding->selection, i)));
  return selection;
}

static gboolean
is_finding_selected (WgFindingsList *self, const WgFinding *finding)
{
  for (guint i = 0; i < wg_selection_get_count (finding->selection); i++)
    {
      const WgPredicate *predicate = wg_selection_get_predicate (finding->selection, i);

      if (!wg_predicate_equal (predicate, wg_selection_find_predicate (wg_state_get_selection (self->state),
                                                                       predicate->source)))
        return FALSE;
    }
  return TRUE;
}

static void
update_recommendation_visibility (WgFindingsList *self)
{
  for (guint i = 0; i < self->recommendation_labels->len; i++)
    gtk_widget_set_visible (self->recommendation_labels->pdata[i],
                            is_finding_selected (self, wg_findings_get_at (self->findings, i)));
}

static GtkWidget *
create_card (WgFindingsList *self, guint index)
{
  const WgFinding *finding = wg_findings_get_at (self->findings, index);
  g_autofree char *tooltip =
      g_strjoin ("\n", finding->location, finding->recommendation, finding->scope, NULL);
  g_autofree char *evidence = g_strjoin (". ", finding->evidence, finding->saving_text, NULL);
  g_autofree char *accessible_label =
      g_strjoin (". ", finding->title, evidence, finding->location, finding->scope, NULL);
  GtkWidget *content = gtk_box_new (GTK_ORIENTATION_VERTICAL, 1);
  GtkWidget *location_label = wg_label_new (finding->location, "detail");

  gtk_label_set_ellipsize (GTK_LABEL (location_label), PANGO_ELLIPSIZE_MIDDLE);
  g_ptr_array_add (self->recommendation_labels, wg_paragraph_new (finding->recommendation, "recommendation"));
  gtk_box_append (GTK_BOX (content), wg_paragraph_new (finding->title, "heading"));
  gtk_box_append (GTK_BOX (content), wg_paragraph_new (finding->evidence, "evidence"));
  if (finding->saving_text != NULL)
    gtk_box_append (GTK_BOX (content), wg_paragraph_new (finding->saving_text, "evidence"));
  gtk_box_append (GTK_BOX (content), location_label);
  if (finding->scope != NULL)
    gtk_box_append (GTK_BOX (content), wg_paragraph_new (finding->scope, "detail"));
  gtk_box_append (GTK_BOX (content), self->recommendation_labels->pdata[index]);
  wg_widget_init_tooltip (content, tooltip);
  return wg_widget_set_accessible_label (
      g_object_new (GTK_TYPE_BUTTON, "child", content, "css-classes", WG_NAMES ("card", "finding"),
                    "action-target", g_variant_new_uint32 (index), "action-name", "findings.select", NULL),
      accessible_label);
}

static void
show_findings (WgFindingsList *self)
{
  guint finding_count = self->findings != NULL ? self->findings->len : 0;
  guint n_visible = self->is_expanded ? finding_count : MIN (finding_count, INITIAL_CARD_COUNT);

  g_ptr_array_set_size (self->recommendation_labels, 0);
  wg_box_clear (GTK_WIDGET (self));
  if (finding_count > 0)
    gtk_box_append (GTK_BOX (self), wg_label_new (_ ("Findings"), "section"));
  for (guint i = 0; i < n_visible; i++)
    gtk_box_append (GTK_BOX (self), create_card (self, i));
  if (n_visible < finding_count)
    {
      g_autofree char *text =
          g_strdup_printf (ngettext ("%u more finding", "%u more findings", finding_count - n_visible),
                           finding_count - n_visible);

      gtk_box_append (GTK_BOX (self), wg_link_button_new (text, "findings.show-all"));
    }
  update_recommendation_visibility (self);
}

static void
compute_findings_in_thread (GTask *task, gpointer source, gpointer data, GCancellable *cancellable)
{
  const FindingsRequest *request = data;

  g_task_return_pointer (task, wg_study_list_findings (request->study, request->run_selection),
                         (GDestroyNotify) g_ptr_array_unref);
}

static void
on_findings_ready (GObject *source, GAsyncResult *result, gpointer data)
{
  WgFindingsList *self = WG_FINDINGS_LIST (source);
  GPtrArray *findings = g_task_propagate_pointer (G_TASK (result), NULL);

  if (findings == NULL)
    return;
  g_clear_pointer (&self->findings, g_ptr_array_unref);
  self->findings = findings;
  show_findings (self);
}

/* Recomputes the findings only if the study or the sidebar predicates change. Otherwise, clicking a card
 * would change the list under the pointer. */
static void
on_state_changed (WgFindingsList *self)
{
  g_autoptr (WgSelection) run_selection =
      wg_selection_copy_partition_filters (wg_state_get_selection (self->state));
  WgStudy *study = wg_state_get_study (self->state);
  g_autoptr (GTask) task = NULL;

  update_recommendation_visibility (self);
  if (study == self->current_request.study
      && wg_selection_equal (run_selection, self->current_request.run_selection))
    return;
  clear_request (&self->current_request);
  self->current_request = (FindingsRequest){ wg_study_ref (study), wg_selection_ref (run_selection) };

  g_cancellable_cancel (self->request_cancellable);
  g_clear_object (&self->request_cancellable);
  self->request_cancellable = g_cancellable_new ();
  task = wg_widget_new_task (self, self->request_cancellable, on_findings_ready, NULL);
  g_task_set_task_data (
      task,
      g_memdup2 (&(FindingsRequest){ wg_study_ref (study), wg_selection_ref (run_selection) },
                 sizeof (FindingsRequest)),
      free_request);
  g_task_run_in_thread (task, compute_findings_in_thread);
}

static void
on_opened (WgFindingsList *self)
{
  g_clear_pointer (&self->findings, g_ptr_array_unref);
  self->is_expanded = FALSE;
  show_findings (self);
}

static void
select_finding (GtkWidget *widget, const char *action, GVariant *index)
{
  WgFindingsList *self = WG_FINDINGS_LIST (widget);
  g_autoptr (WgSelection) selection =
      create_finding_selection (self, wg_findings_get_at (self->findings, g_variant_get_uint32 (index)));

  wg_state_set_selection (self->state, selection);
}

static void
show_all_findings (GtkWidget *widget, const char *action, GVariant *parameter)
{
  WG_FINDINGS_LIST (widget)->is_expanded = TRUE;
  show_findings (WG_FINDINGS_LIST (widget));
}

static void
wg_findings_list_unroot (GtkWidget *widget)
{
  g_cancellable_cancel (WG_FINDINGS_LIST (widget)->request_cancellable);
  GTK_WIDGET_CLASS (wg_findings_list_parent_class)->unroot (widget);
}

static void
wg_findings_list_finalize (GObject *object)
{
  WgFindingsList *self = WG_FINDINGS_LIST (object);

  clear_request (&self->current_request);
  g_clear_object (&self->request_cancellable);
  g_clear_pointer (&self->findings, g_ptr_array_unref);
  g_ptr_array_unref (self->recommendation_labels);
  g_object_unref (self->state);
  G_OBJECT_CLASS (wg_findings_list_parent_class)->finalize (object);
}

static void
wg_findings_list_class_init (WgFindingsListClass *class)
{
  G_OBJECT_CLASS (class)->finalize = wg_findings_list_finalize;
  GTK_WIDGET_CLASS (class)->unroot = wg_findings_list_unroot;
  gtk_widget_class_install_action (GTK_WIDGET_CLASS (class), "findings.select", "u", select_finding);
  gtk_widget_class_install_action (GTK_WIDGET_CLASS (class), "findings.show-all", NULL, show_all_findings);
}

static void
wg_findings_list_init (WgFindingsList *self)
{
  self->recommendation_labels = g_ptr_array_new ();
}

GtkWidget *
wg_findings_list_new (WgState *state)
{
  WgFindingsList *self = g_object_new (WG_TYPE_FINDINGS_LIST, "orientation", GTK_ORIENTATION_VERTICAL, NULL);

  self->state = g_object_ref (state);
  g_signal_connect_object (state, "opened", G_CALLBACK (on_opened), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (state, "changed", G_CALLBACK (on_state_changed), self, G_CONNECT_SWAPPED);
  return GTK_WIDGET (self);
}
