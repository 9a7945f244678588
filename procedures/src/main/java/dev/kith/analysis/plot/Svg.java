package dev.kith.analysis.plot;

import java.io.ByteArrayOutputStream;
import java.math.BigDecimal;
import java.nio.charset.StandardCharsets;
import javax.xml.stream.XMLOutputFactory;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamWriter;

/**
 * Writes the elements of one SVG document. Whatever it is given as text stays text. The document is ASCII, with
 * references for other characters, so that it survives being saved in the wrong encoding.
 */
final class Svg {
    private static final int CONTROL_PICTURES = 0x2400;
    private static final int REPLACEMENT = 0xFFFD;

    private interface Step {
        void run() throws XMLStreamException;
    }

    private final ByteArrayOutputStream document = new ByteArrayOutputStream();
    private final XMLStreamWriter xml;

    Svg() {
        try {
            // The JDK's own writer, whatever other plugins have put on the class path.
            xml = XMLOutputFactory.newDefaultFactory().createXMLStreamWriter(document, "US-ASCII");
        } catch (XMLStreamException impossible) {
            throw new IllegalStateException(impossible);
        }
        open("svg").write(() -> xml.writeDefaultNamespace("http://www.w3.org/2000/svg"));
    }

    /** Hundredths of a pixel are finer than print. */
    static String number(double value) {
        return BigDecimal.valueOf(Math.round(100 * value), 2)
                .stripTrailingZeros()
                .toPlainString();
    }

    Svg open(String element) {
        return write(() -> xml.writeStartElement(element));
    }

    Svg set(String attribute, String value) {
        return write(() -> xml.writeAttribute(attribute, value));
    }

    Svg set(String attribute, double value) {
        return set(attribute, number(value));
    }

    /** Opens a group that has its origin at this point. */
    Svg groupAt(double x, double y) {
        return open("g").set("transform", "translate(" + number(x) + " " + number(y) + ")");
    }

    /** Opens a line of text. */
    Svg textAt(double x, double y) {
        return open("text").set("x", x).set("y", y);
    }

    /** Opens a rectangle. */
    Svg box(double x, double y, double width, double height) {
        return open("rect").set("x", x).set("y", y).set("width", width).set("height", height);
    }

    /** Closes the open element with this text in it. */
    Svg closeWith(String text) {
        StringBuilder legal = new StringBuilder();
        text.codePoints().map(Svg::visible).forEach(legal::appendCodePoint);
        return write(() -> xml.writeCharacters(legal.toString())).close();
    }

    Svg close() {
        return write(xml::writeEndElement);
    }

    String finish() {
        write(xml::writeEndDocument).write(xml::flush);
        return document.toString(StandardCharsets.US_ASCII);
    }

    /** XML has no way to hold most control characters or half a surrogate pair, not even escaped. */
    private static int visible(int character) {
        if (character < ' ') {
            return Character.isWhitespace(character) ? ' ' : CONTROL_PICTURES + character;
        }
        boolean unusable = Character.isISOControl(character)
                || Character.getType(character) == Character.SURROGATE
                || character == 0xFFFE
                || character == 0xFFFF;
        return unusable ? REPLACEMENT : character;
    }

    private Svg write(Step step) {
        try {
            step.run();
            return this;
        } catch (XMLStreamException impossible) {
            throw new IllegalStateException(impossible);
        }
    }
}
