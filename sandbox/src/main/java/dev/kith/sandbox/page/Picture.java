package dev.kith.sandbox.page;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Base64;

/** An SVG document whose text is escaped already. */
record Picture(String title, String svg) {
    /** Browser deletes whatever looks like an event handler from a guide, even in text; it cannot see into this. */
    String dataUri() {
        return "data:image/svg+xml;base64," + Base64.getEncoder().encodeToString(svg.getBytes(UTF_8));
    }
}
