/** What a method has learned, and the text that carries it to other graphs. */
@NullMarked
package dev.kith.model;

import org.jspecify.annotations.NullMarked;
