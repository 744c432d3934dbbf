"""Names that tzdata lacks: large cities, states, and what people call countries and zones.

A name listed under two zones, or also known to tzdata, is a question unless `USUAL` settles it.
"""

# Offered before anything is typed, and preferred among zones that keep the same time.
COMMON = (
    "America/New_York",
    "America/Chicago",
    "America/Denver",
    "America/Los_Angeles",
    "Europe/London",
    "Europe/Berlin",
    "Europe/Paris",
    "Europe/Madrid",
    "Europe/Rome",
    "Europe/Athens",
    "Europe/Moscow",
    "America/Toronto",
    "America/Sao_Paulo",
    "America/Mexico_City",
    "Asia/Kolkata",
    "Asia/Shanghai",
    "Asia/Jakarta",
    "Asia/Tokyo",
    "Asia/Seoul",
    "Australia/Sydney",
    "Pacific/Auckland",
    "Africa/Lagos",
    "Africa/Nairobi",
    "Africa/Johannesburg",
    "UTC",
)

# What a name means on its own, although tzdata knows other zones by it.
USUAL = {
    "America/New_York": "est, edt, et, eastern, eastern time us and canada, east coast, est5edt",
    "America/Chicago": "cst, cdt, ct, central, central time us and canada, cst6cdt",
    "America/Denver": "mst, mdt, mt, mountain, mountain time us and canada, mst7mdt",
    "America/Los_Angeles": (
        "pst, pdt, pt, pacific, pacific time us and canada, west coast, la, pst8pdt"
    ),
    "America/Toronto": "eastern canada",
    "America/Halifax": "adt, atlantic",
    "America/Sao_Paulo": "brt",
    "Pacific/Honolulu": "hst",
    "Europe/London": "bst, british",
    "Europe/Lisbon": "wet, western european",
    "Europe/Berlin": "cet, cest, central european, central europe",
    "Europe/Athens": "eet, eest, eastern european, eastern europe",
    "Africa/Maputo": "cat",
    "Asia/Dubai": "gulf",
    "Asia/Kolkata": "indian",
    "Asia/Shanghai": "china",
    "Asia/Singapore": "sgt",
    "Asia/Manila": "pht, philippine",
    "Asia/Tashkent": "uzbekistan",
    "Asia/Seoul": "korea, korean",
    "Australia/Sydney": "aest, aedt, aet, australian eastern",
    "Australia/Adelaide": "acst, acdt, australian central",
    "Australia/Perth": "australian western",
    "UTC": "gmt, utc, z, zulu, greenwich mean, coordinated universal, universal",
}

# Everyday words that are also a code, or end a zone's name. Alone, they name no zone.
EVERYDAY = frozenset(
    {"north", "south", "east", "west", "general", "continental", "center", "act"}
    | {"christmas", "easter", "wake", "no", "ok", "hi", "on", "or"}
)

COUNTRIES = {
    "US": "usa, u s, u s a, united states of america",
    "GB": "uk, u k, united kingdom, great britain, england, scotland, wales, northern ireland",
    "AE": "uae, emirates",
    "BA": "bosnia",
    "BR": "brasil",
    "CD": "drc, dr congo, democratic republic of congo",
    "CI": "ivory coast",
    "CZ": "czechia",
    "DE": "deutschland",
    "ES": "espana",
    "IT": "italia",
    "MK": "macedonia",
    "MM": "burma",
    "NL": "holland",
    "SZ": "swaziland",
    "TR": "turkiye",
    "TT": "trinidad",
}

# Each with its postal code. One that spans zones is listed under each that many live in.
STATES = {
    "America/New_York": (
        "connecticut ct, delaware de, district of columbia dc, florida fl, georgia ga, indiana in, "
        "kentucky ky, maine me, maryland md, massachusetts ma, michigan mi, new hampshire nh, "
        "new jersey nj, new york ny, north carolina nc, ohio oh, pennsylvania pa, rhode island ri, "
        "south carolina sc, tennessee tn, vermont vt, virginia va, west virginia wv"
    ),
    "America/Chicago": (
        "alabama al, arkansas ar, florida fl, illinois il, indiana in, iowa ia, kansas ks, "
        "kentucky ky, louisiana la, minnesota mn, mississippi ms, missouri mo, nebraska ne, "
        "north dakota nd, oklahoma ok, south dakota sd, tennessee tn, texas tx, wisconsin wi"
    ),
    "America/Denver": (
        "colorado co, idaho id, montana mt, new mexico nm, south dakota sd, utah ut, wyoming wy"
    ),
    "America/Phoenix": "arizona az",
    "America/Los_Angeles": "california ca, idaho id, nevada nv, oregon or, washington wa",
    "America/Anchorage": "alaska ak",
    "Pacific/Honolulu": "hawaii hi",
    "America/Toronto": "ontario on, quebec qc",
    "America/Halifax": "nova scotia ns, new brunswick nb, prince edward island pe",
    "America/St_Johns": "newfoundland nl",
    "America/Winnipeg": "manitoba mb",
    "America/Regina": "saskatchewan sk",
    "America/Edmonton": "alberta ab",
    "America/Vancouver": "british columbia bc",
    "Australia/Sydney": "new south wales nsw, australian capital territory act",
    "Australia/Melbourne": "victoria vic",
    "Australia/Brisbane": "queensland qld",
    "Australia/Adelaide": "south australia sa",
    "Australia/Perth": "western australia wa",
    "Australia/Hobart": "tasmania tas",
    "Australia/Darwin": "northern territory nt",
}

CITIES = {
    "America/New_York": (
        "new york city, nyc, boston, washington, washington dc, washington d c, miami, atlanta, "
        "philadelphia, pittsburgh, baltimore, charlotte, orlando, tampa, cleveland, columbus, "
        "cincinnati, brooklyn, jersey city, portland, st petersburg"
    ),
    "America/Chicago": (
        "houston, dallas, austin, san antonio, minneapolis, st louis, kansas city, new orleans, "
        "nashville, memphis, milwaukee, oklahoma city, birmingham"
    ),
    "America/Denver": "salt lake city, albuquerque, el paso",
    "America/Phoenix": "tucson",
    "America/Los_Angeles": (
        "san francisco, sf, seattle, san diego, san jose, las vegas, portland, sacramento, "
        "davis, l a"
    ),
    "America/Toronto": "ottawa, quebec city, kingston",
    "America/Edmonton": "calgary",
    "America/Vancouver": "victoria",
    "America/Mexico_City": "guadalajara, cdmx",
    "America/Costa_Rica": "san jose",
    "America/Panama": "panama city, central america",
    "America/Guatemala": "guatemala city, central america",
    "America/Puerto_Rico": "san juan",
    "America/Jamaica": "kingston",
    "America/Bogota": "medellin",
    "America/Guayaquil": "quito",
    "America/Sao_Paulo": "rio, rio de janeiro, brasilia, belo horizonte, porto alegre, curitiba",
    "Europe/London": (
        "manchester, edinburgh, birmingham, glasgow, liverpool, leeds, bristol, cardiff"
    ),
    "Europe/Dublin": "cork",
    "Europe/Lisbon": "porto, lisboa",
    "Europe/Paris": "lyon, marseille, toulouse, bordeaux, lille, nantes, strasbourg",
    "Europe/Berlin": "munich, munchen, hamburg, frankfurt, cologne, koln, stuttgart, dusseldorf",
    "Europe/Madrid": "barcelona, valencia, seville, sevilla, bilbao, malaga, cordoba",
    "Europe/Rome": "milan, milano, roma, naples, turin, florence, venice",
    "Europe/Amsterdam": "rotterdam, hague",
    "Europe/Brussels": "antwerp",
    "Europe/Zurich": "geneva, bern, basel",
    "Europe/Vienna": "wien",
    "Europe/Warsaw": "krakow",
    "Europe/Stockholm": "gothenburg",
    "Europe/Moscow": "st petersburg, petersburg",
    "Europe/Istanbul": "ankara, izmir",
    "Africa/Johannesburg": "cape town, durban, pretoria",
    "Africa/Lagos": "abuja",
    "Asia/Dubai": "abu dhabi",
    "Asia/Qatar": "doha",
    "Asia/Kuwait": "kuwait city",
    "Asia/Riyadh": "jeddah, mecca",
    "Asia/Karachi": "lahore, islamabad",
    "Asia/Kolkata": "delhi, new delhi, mumbai, bengaluru, bangalore, chennai, hyderabad, pune",
    "Asia/Ho_Chi_Minh": "hanoi, ho chi minh city",
    "Asia/Makassar": "bali",
    "Asia/Shanghai": "beijing, shenzhen, guangzhou, chengdu, wuhan",
    "Asia/Tokyo": "osaka, kyoto, yokohama, nagoya",
    "Asia/Seoul": "busan",
    "Australia/Brisbane": "gold coast",
    "Pacific/Auckland": "wellington, christchurch",
}
