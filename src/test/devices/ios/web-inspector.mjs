// com.apple.webinspector, through which a driver finds web views. The phone has none.

export async function webInspector(channel, {journal}) {
  const report = (selector, argument) => channel.send({__selector: selector, __argument: argument});
  for (;;) {
    const {__selector: selector} = await channel.receive();
    if (selector === '_rpc_reportIdentifier:') {
      report('_rpc_reportCurrentState:', {
        WIRAutomationAvailabilityKey: 'WIRAutomationAvailabilityNotAvailable',
      });
      report('_rpc_reportConnectedApplicationList:', {WIRApplicationDictionaryKey: {}});
    } else if (selector) {
      journal.unanswered(`webinspector ${selector}`);
    }
  }
}
