package dev.kith.sandbox.page;

import static java.net.HttpURLConnection.HTTP_NO_CONTENT;
import static java.net.HttpURLConnection.HTTP_OK;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.Headers;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.kith.sandbox.server.Server;
import dev.kith.sandbox.server.ServerBuilder;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.List;

/** Serves one guide on a free loopback port. It starts before Neo4j, whose settings name that port. */
public final class GuideServer implements AutoCloseable {
    private static final String HOST = "127.0.0.1";
    private static final String PATH = "/kith.html";

    private final HttpServer http = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);

    public GuideServer() throws IOException {
        http.start();
    }

    public String url() {
        return "http://" + HOST + ":" + http.getAddress().getPort() + PATH;
    }

    /** Browser plays guides only from the hosts that its server lists. The first two are Neo4j's defaults. */
    public ServerBuilder announceIn(ServerBuilder builder) {
        return builder.setting("browser.remote_content_hostname_whitelist", "guides.neo4j.com,localhost," + HOST)
                .setting("browser.post_connect_cmd", "play " + url());
    }

    /** The guide holds the user's data, so only pages of that server's Browser may fetch it. */
    public void serve(String html, Server neo4j) {
        List<String> origins = List.of(neo4j.httpUri(), neo4j.httpUri().replace(HOST, "localhost"));
        byte[] body = html.getBytes(UTF_8);
        http.createContext(PATH, exchange -> answer(exchange, body, origins));
    }

    private static void answer(HttpExchange exchange, byte[] body, List<String> origins) throws IOException {
        try (exchange) {
            Headers headers = exchange.getResponseHeaders();
            origins.stream()
                    .filter(origin -> origin.equals(exchange.getRequestHeaders().getFirst("Origin")))
                    .forEach(origin -> headers.set("Access-Control-Allow-Origin", origin));
            headers.set("Access-Control-Allow-Headers", "cache-control, pragma");
            headers.set("Cache-Control", "no-store");
            headers.set("Content-Type", "text/html; charset=utf-8");
            if (exchange.getRequestMethod().equals("GET")) {
                exchange.sendResponseHeaders(HTTP_OK, body.length);
                exchange.getResponseBody().write(body);
            } else {
                exchange.sendResponseHeaders(HTTP_NO_CONTENT, -1);
            }
        }
    }

    @Override
    public void close() {
        http.stop(0);
    }
}
