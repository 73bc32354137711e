package io.sealgate.benchmarks.report;

import java.awt.BasicStroke;
import java.awt.Color;
import java.awt.Font;
import java.awt.Stroke;
import java.text.DecimalFormat;
import java.text.DecimalFormatSymbols;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.jfree.chart.JFreeChart;
import org.jfree.chart.axis.Axis;
import org.jfree.chart.axis.LogAxis;
import org.jfree.chart.axis.NumberAxis;
import org.jfree.chart.axis.NumberTickUnit;
import org.jfree.chart.axis.ValueAxis;
import org.jfree.chart.plot.Plot;
import org.jfree.chart.renderer.AbstractRenderer;
import org.jfree.chart.ui.RectangleInsets;

/** What all charts have in common. */
final class Look {
  static final Color GRID = new Color(0xdddddd);
  static final Stroke THIN = new BasicStroke(1);

  private static final Font TEXT = new Font(Font.SANS_SERIF, Font.PLAIN, 11);
  private static final Font TITLE = new Font(Font.SANS_SERIF, Font.BOLD, 13);

  /** Okabe and Ito's colours, which the colour-blind can tell apart. */
  private static final List<Color> SERIES =
      Stream.of(0x0072b2, 0xe69f00, 0x009e73, 0xcc79a7, 0x56b4e9, 0xd55e00, 0x000000, 0xf0e442)
          .map(Color::new)
          .toList();

  private Look() {}

  static JFreeChart chart(String title, Plot plot, AbstractRenderer renderer, int seriesCount) {
    for (int series = 0; series < seriesCount; series++) {
      renderer.setSeriesPaint(series, SERIES.get(series % SERIES.size()));
    }
    plot.setOutlineVisible(false);
    JFreeChart chart = new JFreeChart(title, TITLE, plot, true);
    chart.setBackgroundPaint(Color.WHITE);
    chart.setPadding(new RectangleInsets(6, 2, 4, 6));
    chart.getLegend().setItemFont(TEXT);
    chart.getLegend().setItemLabelPadding(new RectangleInsets(2, 2, 2, 10));
    return chart;
  }

  static ValueAxis axis(String label, boolean logarithmic) {
    DecimalFormat plain = new DecimalFormat("#,##0.#####", new DecimalFormatSymbols(Locale.ROOT));
    if (logarithmic) {
      LogAxis axis = new LogAxis(label);
      axis.setNumberFormatOverride(plain);
      axis.setTickUnit(new NumberTickUnit(1));
      return styled(axis);
    }
    NumberAxis axis = new NumberAxis(label);
    axis.setNumberFormatOverride(plain);
    return styled(axis);
  }

  static <T extends Axis> T styled(T axis) {
    axis.setLabelFont(TEXT);
    axis.setTickLabelFont(TEXT);
    axis.setTickMarksVisible(false);
    return axis;
  }
}
