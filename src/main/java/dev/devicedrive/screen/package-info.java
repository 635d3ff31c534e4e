/**
 * Turns a page source into elements, selectors, refs, the element list and its changes. No I/O.
 *
 * <p>Two screens can be compared in five ways, each of which answers a different question:
 *
 * <ul>
 *   <li>{@link Fingerprints#hash}: do they list exactly the same elements, values and states?
 *       Ignores positions and focus. Used in replies, in stored iterations and to detect loops.
 *   <li>{@link Fingerprints#still} and {@link Fingerprints#changed}: has the screen stopped moving,
 *       and did an action change anything? Positions count, and running clocks do not. {@link
 *       Fingerprints#sameContent} also ignores positions.
 *   <li>{@code refs.SameScreenCheck}: within one session, is this the same screen, perhaps scrolled
 *       or filled in? Decides whether refs carry over and whether a reply can list only the
 *       changes. {@code refs.MeaningChange} then says whether a control on it still means what it
 *       did.
 *   <li>{@code signature.Signature}: is this the same screen of the app, whatever data it shows?
 *       Two product pages match. Signatures are stored, so this works across sessions.
 *   <li>{@code testcase.heal.ScreenRecognition}: during a replay, is this the screen that the test
 *       recorded, perhaps in a new build or on another platform? Uses its name, signature and
 *       controls.
 * </ul>
 */
@NullMarked
package dev.devicedrive.screen;

import org.jspecify.annotations.NullMarked;
