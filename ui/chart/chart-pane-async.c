/* Runs the queries of a slow chart on a worker thread, while its pane displays the previous rendering. */
#include <glib/gi18n.h>

#include "model/study/selection-source.h"
#include "ui/chart/chart-pane-private.h"
#include "ui/widgets/widgets.h"

/* If the queries of a chart took longer than this, they run on a worker thread next time. It is a fraction of
 * a frame, because a click updates all charts of a page. */
#define SLOW_QUERY_THRESHOLD (8 * G_TIME_SPAN_MILLISECOND)
/* Higher, because the first unfiltered queries also build the rollups that make later queries fast. */
#define SLOW_UNFILTERED_QUERY_THRESHOLD (120 * G_TIME_SPAN_MILLISECOND)

typedef struct
{
  WgChart *chart;
  gint64 query_durations[2];
  WgGesture search; /* if its command is NULL, the task runs the queries instead */
} ChartTask;

static gboolean
is_filtered (const WgChart *chart)
{
  for (guint i = 0; i < wg_selection_get_count (chart->selection); i++)
    if (!wg_predicate_is_partition_filter (wg_selection_get_predicate (chart->selection, i))
        && g_strcmp0 (wg_selection_get_predicate (chart->selection, i)->source, chart->type->selection_source)
               != 0)
      return TRUE;
  return FALSE;
}

static void
run_timed_queries (WgChart *chart, gint64 *durations)
{
  gint64 start_time = g_get_monotonic_time ();

  if (wg_chart_update (chart))
    durations[is_filtered (chart)] = MAX (g_get_monotonic_time () - start_time, 1);
}

static void
run_chart_task_in_thread (GTask *task, gpointer source, gpointer data, GCancellable *cancellable)
{
  ChartTask *chart_task = data;
  g_auto (WgGestureResponse) response = { 0 };

  if (chart_task->search.command == NULL)
    run_timed_queries (chart_task->chart, chart_task->query_durations);
  else if (chart_task->chart->message == NULL)
    chart_task->chart->type->handle_gesture (chart_task->chart, &chart_task->search, &response);
  g_task_return_boolean (task, TRUE);
}

static void
apply_pending_option (gpointer name, gpointer value, gpointer chart)
{
  wg_chart_set_option (chart, name, value);
}

static void
on_chart_task_finished (GObject *source, GAsyncResult *result, gpointer data)
{
  WgChartPane *self = WG_CHART_PANE (source);
  g_autofree ChartTask *chart_task = data;
  g_autoptr (WgChart) discarded_chart = chart_task->chart;

  if (self->worker_chart != chart_task->chart)
    return;
  discarded_chart = self->chart;
  self->chart = g_steal_pointer (&self->worker_chart);
  for (gsize i = 0; i < G_N_ELEMENTS (self->query_durations); i++)
    self->query_durations[i] =
        chart_task->query_durations[i] != 0 ? chart_task->query_durations[i] : self->query_durations[i];
  wg_chart_set_data (self->chart, discarded_chart->study, discarded_chart->selection);
  g_hash_table_foreach (self->pending_options, apply_pending_option, self->chart);
  wg_option_bar_freeze (self->option_bar, self->chart);
  wg_chart_view_thaw (self->view, self->chart);
  wg_chart_pane_refresh (self);
}

static void
start_chart_task (WgChartPane *self, WgGesture search)
{
  ChartTask *chart_task = g_memdup2 (&(ChartTask){ self->chart, .search = search }, sizeof (ChartTask));
  g_autoptr (GTask) task = wg_widget_new_task (self, NULL, on_chart_task_finished, chart_task);

  self->worker_chart = self->chart;
  self->chart = wg_chart_copy (self->worker_chart);
  self->chart->heading =
      self->worker_chart->heading != NULL ? self->worker_chart->heading : _ (self->chart->type->heading);
  g_hash_table_remove_all (self->pending_options);
  gtk_label_set_label (GTK_LABEL (self->heading_label), self->chart->heading);
  wg_chart_view_freeze (self->view);
  wg_option_bar_freeze (self->option_bar, self->chart);
  g_task_set_task_data (task, chart_task, NULL);
  g_task_run_in_thread (task, run_chart_task_in_thread);
}

/* Also checks the unfiltered duration: a selective filter is fast, but the next filter may match almost all
 * rows. */
static gboolean
should_use_worker (WgChartPane *self, gboolean has_filter)
{
  gint64 duration = self->query_durations[has_filter] != 0 ? self->query_durations[has_filter]
                                                           : self->query_durations[FALSE];

  return self->is_async_enabled && wg_study_is_large (self->chart->study)
         && (duration == 0 || duration > SLOW_QUERY_THRESHOLD
             || self->query_durations[FALSE] > SLOW_UNFILTERED_QUERY_THRESHOLD);
}

void
wg_chart_pane_clear_query_durations (WgChartPane *self)
{
  self->query_durations[FALSE] = self->query_durations[TRUE] = 0;
}

gboolean
wg_chart_pane_search_on_worker (WgChartPane *self, WgGesture search)
{
  if (self->worker_chart == NULL && !should_use_worker (self, FALSE))
    return FALSE;
  self->pending_search = search;
  wg_chart_pane_run_queries (self);
  return TRUE;
}

void
wg_chart_pane_enable_async (WgChartPane *self)
{
  self->is_async_enabled = TRUE;
}

gboolean
wg_chart_pane_run_queries (WgChartPane *self)
{
  if (self->worker_chart != NULL)
    return FALSE;
  if (self->chart->is_stale
      && (self->pending_search.command != NULL || should_use_worker (self, is_filtered (self->chart))))
    start_chart_task (self, (WgGesture){ 0 });
  else if (self->pending_search.command != NULL)
    {
      start_chart_task (self, self->pending_search);
      self->pending_search.command = NULL;
    }
  else
    run_timed_queries (self->chart, self->query_durations);
  return self->worker_chart == NULL;
}
