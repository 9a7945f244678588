package dev.kith.analysis.plot;

import java.io.IOException;
import java.io.StringReader;
import java.util.List;
import java.util.stream.IntStream;
import javax.xml.parsers.DocumentBuilderFactory;
import javax.xml.parsers.ParserConfigurationException;
import javax.xml.xpath.XPathConstants;
import javax.xml.xpath.XPathExpressionException;
import javax.xml.xpath.XPathFactory;
import org.w3c.dom.Document;
import org.w3c.dom.Element;
import org.w3c.dom.NodeList;
import org.xml.sax.InputSource;
import org.xml.sax.SAXException;

/** A picture read back by an XML parser. */
public record Drawn(Document document) {
    public static Drawn parse(Object svg) {
        try {
            return new Drawn(DocumentBuilderFactory.newDefaultInstance()
                    .newDocumentBuilder()
                    .parse(new InputSource(new StringReader(svg.toString()))));
        } catch (IOException | ParserConfigurationException | SAXException e) {
            throw new AssertionError(e);
        }
    }

    public List<Element> all(String path) {
        try {
            NodeList found = (NodeList)
                    XPathFactory.newDefaultInstance().newXPath().evaluate(path, document, XPathConstants.NODESET);
            return IntStream.range(0, found.getLength())
                    .mapToObj(i -> (Element) found.item(i))
                    .toList();
        } catch (XPathExpressionException e) {
            throw new AssertionError(e);
        }
    }

    public List<String> texts(String path) {
        return all(path).stream().map(Element::getTextContent).toList();
    }

    public List<Element> marks() {
        return all("//g[@class='nodes']/*");
    }

    /** The mark with this tooltip. */
    public Element mark(Object caption) {
        return all("//g[@class='nodes']/*[title='" + caption + "']").get(0);
    }

    /** The heading, then each entry's count and name, or a ramp's labels. */
    public List<String> legend() {
        return texts("//g[@class='legend']/text").stream()
                .map(text -> text.replace("n = ", ""))
                .toList();
    }
}
