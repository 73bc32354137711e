package io.sealgate.benchmarks.report;

import java.awt.Dimension;
import java.awt.Font;
import java.awt.Rectangle;
import java.awt.font.FontRenderContext;
import java.io.IOException;
import java.io.StringWriter;
import java.util.List;
import javax.xml.parsers.DocumentBuilderFactory;
import javax.xml.parsers.ParserConfigurationException;
import org.apache.batik.svggen.SVGGeneratorContext;
import org.apache.batik.svggen.SVGGraphics2D;
import org.jfree.chart.JFreeChart;
import org.w3c.dom.Document;

/** Draws charts as SVG. Text stays text, which keeps the files small. */
public final class Svg {
  private static final int PANEL_WIDTH = 480;
  private static final int LONE_PANEL_WIDTH = 720;
  private static final int HEIGHT = 320;

  private Svg() {}

  /** Lets a long run fail at its start, since laying out a chart takes a font to measure. */
  public static void checkFonts() throws IOException {
    try {
      new Font(Font.SANS_SERIF, Font.PLAIN, 1)
          .getStringBounds("x", new FontRenderContext(null, true, true));
    } catch (RuntimeException | LinkageError | InternalError e) {
      throw new IOException(
          "charts need a font (on Debian: fontconfig, fonts-dejavu-core and libharfbuzz0b)", e);
    }
  }

  static String of(List<Chart> panels) throws IOException {
    SVGGeneratorContext context = SVGGeneratorContext.createDefault(emptyDocument());
    context.setComment(null);
    context.setPrecision(1);
    SVGGraphics2D canvas = new SVGGraphics2D(context, false);
    int width = panels.size() == 1 ? LONE_PANEL_WIDTH : PANEL_WIDTH;
    canvas.setSVGCanvasSize(new Dimension(width * panels.size(), HEIGHT));
    for (int i = 0; i < panels.size(); i++) {
      draw(panels.get(i)).draw(canvas, new Rectangle(i * width, 0, width, HEIGHT));
    }
    StringWriter text = new StringWriter();
    canvas.stream(text);
    // Batik indents inside its tags, which more than doubles some files.
    return text.toString().replaceAll("\\R\\s+", "\n");
  }

  private static JFreeChart draw(Chart panel) {
    return switch (panel) {
      case BarChart bars -> bars.draw();
      case LineChart lines -> lines.draw();
    };
  }

  private static Document emptyDocument() {
    try {
      return DocumentBuilderFactory.newDefaultNSInstance().newDocumentBuilder().newDocument();
    } catch (ParserConfigurationException e) {
      throw new IllegalStateException("the JDK's own parser takes its default settings", e);
    }
  }
}
