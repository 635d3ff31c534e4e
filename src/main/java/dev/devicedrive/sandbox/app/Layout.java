package dev.devicedrive.sandbox.app;

import dev.devicedrive.sandbox.app.ControlSpec.Kind;
import dev.devicedrive.sandbox.app.ControlSpec.Style;
import dev.devicedrive.sandbox.app.Shop.Page;
import dev.devicedrive.sandbox.app.Shop.Quirk;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Places the app's controls on a display. */
final class Layout {
  private static final int MARGIN = 16;
  private static final int SPACING = 12;
  private static final int BAR = 56;
  private static final int ROW = 72;
  private static final int CHOICE = 48;

  private final AppState app;
  private final Display display;
  private final Box screen;

  Layout(AppState app, Display display) {
    this.app = app;
    this.display = display;
    this.screen = display.box();
  }

  static ScreenState home(Display display) {
    Box place = new Box(24, display.statusBarHeight() + 32, 88, 96);
    PlacedControl icon = PlacedControl.plain(Kind.APP_ICON, "icon", Shop.NAME, place, List.of());
    return new ScreenState(
        display, AppLifecycle.Front.HOME, Set.of(), List.of(icon), 0, null, null, null);
  }

  static ScreenState dialer(Display display, String number) {
    Box title = new Box(MARGIN, display.statusBarHeight() + 12, 200, 32);
    Box line = new Box(MARGIN, title.bottom() + 40, display.box().width() - 2 * MARGIN, 22);
    List<PlacedControl> page =
        List.of(
            PlacedControl.plain(Kind.TITLE, "title", "Phone", title, List.of()),
            PlacedControl.plain(Kind.TEXT, "digits", number, line, List.of()));
    return new ScreenState(display, AppLifecycle.Front.DIALER, Set.of(), page, 0, null, null, null);
  }

  ScreenState screenState() {
    Page page = app.page();
    List<PlacedControl> widgets = new ArrayList<>();
    widgets.add(bar(page));
    int top = display.statusBarHeight() + BAR;
    List<ControlSpec> header = shown(page.header());
    widgets.addAll(column(header, top));
    top += heightOf(header);
    List<ControlSpec> footer = shown(page.footer());
    int bottom = screen.height() - (display.landscape() ? 12 : 24) - heightOf(footer);
    Box viewport = new Box(0, top, screen.width(), bottom - top);
    List<ControlSpec> body = shown(page.body());
    int content = page.rows() == null ? heightOf(body) : app.rows().size() * ROW;
    PlacedControl keyboard =
        app.keyboardShown ? SimulatedKeyboard.on(display, submitsOnEnter(body)) : null;
    int room =
        keyboard != null && page.quirks().contains(Quirk.KEYBOARD_STAYS)
            ? keyboard.box().y() - top
            : viewport.height();
    int overflow = Math.max(0, content - room);
    app.scrollTo(Math.max(0, Math.min(app.scroll(), overflow)));
    int start = top - app.scroll();
    widgets.add(
        page.rows() == null
            ? PlacedControl.plain(Kind.SCROLL, "form", "", viewport, column(body, start))
            : PlacedControl.plain(Kind.LIST, listId(page), "", viewport, rows(body, start)));
    widgets.addAll(column(footer, bottom));
    Set<Quirk> quirks = new HashSet<>(page.quirks());
    app.dialogPage().ifPresent(dialog -> quirks.addAll(dialog.quirks()));
    return new ScreenState(
        display,
        AppLifecycle.Front.SHOP,
        quirks,
        List.copyOf(widgets),
        overflow,
        popup(),
        keyboard,
        toast());
  }

  private boolean submitsOnEnter(List<ControlSpec> body) {
    return body.stream()
        .filter(field -> field.id().equals(app.focus))
        .anyMatch(
            field ->
                body.stream()
                    .anyMatch(
                        next -> next.kind() == Kind.BUTTON && next.id().equals(field.enter())));
  }

  private @Nullable PlacedControl toast() {
    Box box = new Box(screen.width() / 2 - 100, screen.height() - 120, 200, 40);
    return app.toast().isEmpty() || display.isIos()
        ? null
        : PlacedControl.plain(Kind.TOAST, "toast", app.toast(), box, List.of());
  }

  private static String listId(Page page) {
    return page.rows() == Shop.Rows.CART ? "cart_list" : "product_list";
  }

  private PlacedControl bar(Page page) {
    int top = display.statusBarHeight();
    List<PlacedControl> inside = new ArrayList<>();
    int left = MARGIN;
    List<ControlSpec> buttons = shown(page.bar());
    if (page.quirks().contains(Quirk.NO_BACK_BUTTON)) {
      ControlSpec first = buttons.get(0);
      inside.add(widget(first, new Box(4, top + 4, barWidth(first), 48), -1));
      left = 12 + barWidth(first);
      buttons = buttons.subList(1, buttons.size());
    } else if (page.back() != null) {
      inside.add(
          PlacedControl.plain(Kind.BACK, "back", "Back", new Box(4, top + 4, 48, 48), List.of()));
      left = 56;
    }
    int x = screen.width() - 8 - buttons.stream().mapToInt(Layout::barWidth).sum();
    Box title = new Box(left, top + 12, x - left - 8, 32);
    inside.add(PlacedControl.plain(Kind.TITLE, "title", page.title(), title, List.of()));
    for (ControlSpec button : buttons) {
      inside.add(widget(button, new Box(x, top + 4, barWidth(button), 48), -1));
      x += barWidth(button);
    }
    return PlacedControl.plain(
        Kind.BAR, "toolbar", page.title(), new Box(0, top, screen.width(), BAR), inside);
  }

  private static int barWidth(ControlSpec button) {
    return 24 + 9 * button.label().length();
  }

  private List<PlacedControl> column(List<ControlSpec> controls, int top) {
    List<PlacedControl> widgets = new ArrayList<>();
    int y = top;
    for (ControlSpec control : controls) {
      y += SPACING + control.gap();
      Box box =
          control.kind() == Kind.SPINNER
              ? new Box(screen.width() / 2 - 24, y, 48, heightOf(control))
              : new Box(MARGIN, y, screen.width() - 2 * MARGIN, heightOf(control));
      widgets.add(widget(control, box, control.kind() == Kind.IMAGE ? app.chosenProduct() : -1));
      y = box.bottom();
    }
    return widgets;
  }

  private List<PlacedControl> rows(List<ControlSpec> parts, int top) {
    List<PlacedControl> rows = new ArrayList<>();
    int width = screen.width();
    for (int product : app.rows()) {
      int y = top + rows.size() * ROW;
      List<PlacedControl> inside =
          List.of(
              widget(parts.get(1), new Box(76, y + 12, width - 192, 24), product),
              widget(parts.get(2), new Box(76, y + 38, width - 192, 22), product),
              widget(parts.get(3), new Box(width - 108, y + 16, 92, 40), product));
      rows.add(widget(parts.get(0), new Box(0, y, width, ROW), product).with(inside));
    }
    return rows;
  }

  private @Nullable PlacedControl popup() {
    PlacedControl select = app.menu;
    return select != null ? menu(select) : app.dialogPage().map(this::dialog).orElse(null);
  }

  private PlacedControl dialog(Page page) {
    List<ControlSpec> buttons = shown(page.body());
    int height = 80 + buttons.size() * (CHOICE + 8);
    Box box = new Box(screen.width() / 2 - 170, (screen.height() - height) / 2, 340, height);
    List<PlacedControl> inside = new ArrayList<>();
    Box message = new Box(box.x() + MARGIN, box.y() + 24, box.width() - 2 * MARGIN, 28);
    boolean system = page.quirks().contains(Quirk.SYSTEM);
    String messageId = system ? "permission_message" : "dialog_message";
    inside.add(PlacedControl.plain(Kind.TEXT, messageId, page.title(), message, List.of()));
    int y = box.y() + 72;
    for (ControlSpec button : buttons) {
      inside.add(widget(button, new Box(message.x(), y, message.width(), CHOICE), -1));
      y += CHOICE + 8;
    }
    return PlacedControl.plain(
        Kind.DIALOG, system ? "grant_dialog" : "dialog", page.title(), box, inside);
  }

  private PlacedControl menu(PlacedControl select) {
    List<String> options = select.control().options();
    int height = options.size() * CHOICE;
    int top = Math.min(select.box().bottom(), screen.height() - height - MARGIN);
    List<PlacedControl> inside = new ArrayList<>();
    for (String option : options) {
      Box box = new Box(MARGIN, top + inside.size() * CHOICE, select.box().width(), CHOICE);
      String chosen = String.valueOf(option.equals(select.value()));
      ControlSpec control = ControlSpec.of(Kind.OPTION, "option_" + inside.size());
      inside.add(new PlacedControl(control, option, chosen, box, true, false, -1, List.of()));
    }
    return PlacedControl.plain(
        Kind.MENU, "menu", "", new Box(MARGIN, top, select.box().width(), height), inside);
  }

  private PlacedControl widget(ControlSpec control, Box box, int product) {
    String value = app.get(control.variable(), product);
    return new PlacedControl(
        control,
        app.fill(control.label(), product),
        control.kind() == Kind.PASSWORD ? "•".repeat(value.length()) : value,
        box,
        app.holds(control.enabled()),
        control.id().equals(app.focus),
        product,
        List.of());
  }

  private List<ControlSpec> shown(Map<String, ControlSpec> section) {
    return Shop.controls(section).stream().filter(control -> app.holds(control.shown())).toList();
  }

  private int heightOf(List<ControlSpec> column) {
    return column.isEmpty()
        ? 0
        : SPACING + column.stream().mapToInt(c -> SPACING + c.gap() + heightOf(c)).sum();
  }

  private int heightOf(ControlSpec control) {
    return switch (control.kind()) {
      case TEXT -> control.style() == Style.LARGE ? 40 : 22;
      case IMAGE -> 220;
      case FIELD, PASSWORD, SLIDER -> 56;
      case SELECT -> display.isIos() ? 96 : 56;
      case CHECKBOX, SWITCH -> 44;
      default -> 48;
    };
  }
}
