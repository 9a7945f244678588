package dev.kith.sandbox.server;

import java.io.IOException;
import java.net.BindException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.Locale;

/** Ports on the loopback interface. */
final class Ports {
    static final String LOOPBACK = "127.0.0.1";

    private Ports() {}

    static String address(int port) {
        return LOOPBACK + ":" + port;
    }

    /** Returns the port, or any free one for zero. Neo4j would report a taken port late, in a stack trace. */
    static int requireFree(String protocol, int port) throws IOException {
        String option = "--" + protocol.toLowerCase(Locale.ROOT) + "-port";
        if (port < 0 || port > 65_535) {
            throw new IOException("%s must be between 0 and 65535, not %s.".formatted(option, port));
        }
        try (ServerSocket socket = new ServerSocket()) {
            socket.bind(new InetSocketAddress(InetAddress.getLoopbackAddress(), port));
            return socket.getLocalPort();
        } catch (BindException e) {
            throw new IOException(
                    "The %s port %s is taken (%s). Stop the program that uses it, or choose another with %s."
                            .formatted(protocol, port, e.getMessage(), option),
                    e);
        }
    }

    static boolean isListening(int port) {
        try (Socket socket = new Socket(InetAddress.getLoopbackAddress(), port)) {
            return socket.isConnected();
        } catch (IOException refused) {
            return false;
        }
    }
}
