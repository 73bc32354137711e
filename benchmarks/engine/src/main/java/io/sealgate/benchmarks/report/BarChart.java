package io.sealgate.benchmarks.report;

import org.jfree.chart.JFreeChart;
import org.jfree.chart.axis.CategoryAxis;
import org.jfree.chart.plot.CategoryPlot;
import org.jfree.chart.renderer.category.BarRenderer;
import org.jfree.chart.renderer.category.StandardBarPainter;
import org.jfree.data.category.DefaultCategoryDataset;

/** Groups of bars that start at zero, with one bar of each series in a group. */
public final class BarChart implements Chart {
  private static final int LABEL_LINES = 3;

  private final String title;
  private final String valueLabel;
  private final DefaultCategoryDataset values = new DefaultCategoryDataset();

  public BarChart(String title, String valueLabel) {
    this.title = title;
    this.valueLabel = valueLabel;
  }

  public void add(String series, String group, double value) {
    values.addValue(value, series, group);
  }

  JFreeChart draw() {
    BarRenderer bars = new BarRenderer();
    bars.setBarPainter(new StandardBarPainter());
    bars.setShadowVisible(false);
    bars.setItemMargin(0.04);
    CategoryAxis groups = Look.styled(new CategoryAxis());
    groups.setMaximumCategoryLabelLines(LABEL_LINES);
    groups.setMaximumCategoryLabelWidthRatio(1.25f);
    groups.setLowerMargin(0.01);
    groups.setUpperMargin(0.01);
    CategoryPlot plot = new CategoryPlot(values, groups, Look.axis(valueLabel, false), bars);
    plot.setRangeGridlinePaint(Look.GRID);
    plot.setRangeGridlineStroke(Look.THIN);
    return Look.chart(title, plot, bars, values.getRowCount());
  }
}
