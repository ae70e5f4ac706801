// The commands that a connected script may send. Each is named, so one that a later Chrome adds starts out closed.
// Left out are those that name the server's files, start traffic outside a page, carry other commands past this
// list, load compiled code, or tell of the machine.
import type { ProtocolMapping } from 'devtools-protocol/types/protocol-mapping.js';

const byDomain = {
  Accessibility: `enable disable getAXNodeAndAncestors getChildAXNodes getFullAXTree getPartialAXTree getRootAXNode
    queryAXTree`,
  Animation: 'enable disable getCurrentTime getPlaybackRate seekAnimations setPaused setPlaybackRate',
  Audits: 'enable disable',
  Autofill: 'trigger',
  Browser: `cancelDownload close getVersion getWindowBounds getWindowForTarget grantPermissions resetPermissions
    setContentsSize setDownloadBehavior setPermission setWindowBounds`,
  CacheStorage: 'deleteCache deleteEntry requestCacheNames requestCachedResponse requestEntries',
  CSS: `enable disable forcePseudoState getBackgroundColors getComputedStyleForNode getInlineStylesForNode
    getMatchedStylesForNode getMediaQueries getPlatformFontsForNode getStyleSheetText startRuleUsageTracking
    stopRuleUsageTracking takeCoverageDelta`,
  Debugger: 'enable disable getScriptSource pause resume setAsyncCallStackDepth setSkipAllPauses',
  DOM: `enable disable describeNode discardSearchResults focus getAttributes getBoxModel getContentQuads getDocument
    getFlattenedDocument getFrameOwner getNodeForLocation getOuterHTML getSearchResults getVisibleContentQuads
    performSearch pushNodesByBackendIdsToFrontend querySelector querySelectorAll removeAttribute removeNode
    requestChildNodes requestNode resolveNode scrollIntoViewIfNeeded setAttributeValue setFileInputFiles setNodeValue
    setOuterHTML`,
  DOMDebugger: 'getEventListeners',
  DOMSnapshot: 'enable disable captureSnapshot',
  DOMStorage: 'enable disable clear getDOMStorageItems removeDOMStorageItem setDOMStorageItem',
  Emulation: `clearDeviceMetricsOverride clearGeolocationOverride clearIdleOverride getScreenInfos
    resetPageScaleFactor setAutoDarkModeOverride setCPUThrottlingRate setDefaultBackgroundColorOverride
    setDeviceMetricsOverride setEmitTouchEventsForMouse setEmulatedMedia setEmulatedVisionDeficiency
    setFocusEmulationEnabled setGeolocationOverride setHardwareConcurrencyOverride setIdleOverride setLocaleOverride
    setPageScaleFactor setSafeAreaInsetsOverride setScriptExecutionDisabled setScrollbarsHidden setTimezoneOverride
    setTouchEmulationEnabled setUserAgentOverride setVirtualTimePolicy`,
  Fetch: `enable disable continueRequest continueResponse continueWithAuth failRequest fulfillRequest getResponseBody
    takeResponseBodyAsStream`,
  HeapProfiler: 'enable disable collectGarbage takeHeapSnapshot',
  IndexedDB: 'enable disable clearObjectStore deleteDatabase requestData requestDatabase requestDatabaseNames',
  Input: `cancelDragging dispatchDragEvent dispatchKeyEvent dispatchMouseEvent dispatchTouchEvent imeSetComposition
    insertText setIgnoreInputEvents setInterceptDrags synthesizePinchGesture synthesizeScrollGesture
    synthesizeTapGesture`,
  Inspector: 'enable disable',
  IO: 'close read resolveBlob',
  Log: 'enable disable clear',
  Network: `enable disable clearBrowserCache clearBrowserCookies deleteCookies emulateNetworkConditions
    emulateNetworkConditionsByRule getAllCookies getCookies getRequestPostData getResponseBody overrideNetworkState
    setBlockedURLs setBypassServiceWorker setCacheDisabled setCookie setCookies setExtraHTTPHeaders
    setUserAgentOverride streamResourceContent`,
  Page: `enable disable addScriptToEvaluateOnNewDocument bringToFront captureScreenshot captureSnapshot close
    createIsolatedWorld getAppManifest getFrameTree getLayoutMetrics getNavigationHistory getResourceContent
    getResourceTree handleJavaScriptDialog navigate navigateToHistoryEntry printToPDF reload
    removeScriptToEvaluateOnNewDocument resetNavigationHistory screencastFrameAck setBypassCSP setDocumentContent
    setFontFamilies setInterceptFileChooserDialog setLifecycleEventsEnabled setPrerenderingAllowed
    setWebLifecycleState startScreencast stopLoading stopScreencast`,
  Performance: 'enable disable getMetrics',
  Profiler: `enable disable setSamplingInterval start startPreciseCoverage stop stopPreciseCoverage
    takePreciseCoverage`,
  Runtime: `enable disable addBinding awaitPromise callFunctionOn discardConsoleEntries evaluate getExceptionDetails
    getHeapUsage getProperties queryObjects releaseObject releaseObjectGroup removeBinding runIfWaitingForDebugger
    terminateExecution`,
  Security: 'enable disable setIgnoreCertificateErrors',
  ServiceWorker: 'enable disable setForceUpdateOnPageLoad skipWaiting stopAllWorkers stopWorker unregister',
  Storage: `clearCookies clearDataForOrigin clearDataForStorageKey getCookies getStorageKey getStorageKeyForFrame
    getUsageAndQuota setCookies`,
  Target: `activateTarget attachToBrowserTarget attachToTarget closeTarget createBrowserContext createTarget
    detachFromTarget disposeBrowserContext getBrowserContexts getTargetInfo getTargets setAutoAttach
    setDiscoverTargets`,
  WebAuthn: `enable disable addCredential addVirtualAuthenticator clearCredentials getCredential getCredentials
    removeCredential removeVirtualAuthenticator setAutomaticPresenceSimulation setUserVerified`,
};

export const allowedCommands: ReadonlySet<string> = new Set(
  Object.entries(byDomain).flatMap(([domain, names]) => names.split(/\s+/).map((name) => `${domain}.${name}`)),
);

export type Command = keyof ProtocolMapping.Commands;

export function isAllowed(method: string): method is Command {
  return allowedCommands.has(method);
}
