/* The divider between two panes. It follows the heights of their content until the user drags it. */
#pragma once

#include "ui/chart/chart-pane.h"

/* A node of the layout tree: a chart, or a horizontal or vertical split of two nodes. */
typedef struct WgPaneNode
{
  const char *name; /* chart name, or preferences key of the split position */
  GtkOrientation orientation;
  double split_fraction; /* default fraction of the length for @first, unless its content needs less or
                            @second's does */
  const struct WgPaneNode *first, *second;
  /* A leaf has one of these. A widget that is not a chart is available if the study has records. */
  const WgChartType *chart_type;
  GtkWidget *(*create_widget) (WgState *state);
  /* A horizontal split whose @second is a list that accompanies @first. It moves below a short @first. */
  gboolean can_stack;
  /* A horizontal split whose @second gets the smaller part while its panes show only messages. */
  gboolean shrinks_messages;
} WgPaneNode;

/* Creates the GtkPaned of @node, whose children must be panes or other splits. */
GtkWidget *wg_pane_split_new (const WgPaneNode *node);

/* Allocates @root, which is a split or a pane, and positions all of its dividers. */
void wg_pane_split_allocate (GtkWidget *root, int width, int height);

/* Forgets the positions to which the user has dragged dividers. They apply at the next allocation. */
void wg_pane_split_reset_positions (void);
