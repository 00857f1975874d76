// The words of generated grids. A paragraph is a theme, and a bar or a comma with no space ends a field.
//
//    noun | plural | who or that | story
//    ordered category | has # | has not # | is #less than | is #more than | amount # | lowest | steps
//    names | is # | is not # | values
//    four more categories, like the names
//
// `#` stands for a value, and in a comparison for "exactly" and the amount. `~` is the s of a plural.
// Numbers are in hundredths. A category needs six values or more, in order, or names a list of the first
// paragraph. No value may occur twice in a theme, or as a word of its other text.
export const THEMES: string = `
@people|Ada,Boris,Carmen,Dev,Elena,Farid,Greta,Hiro,Imani,Jonas,Keiko,Luis,Mira,Nikhil,Olga,Pablo,Quinn,Rosa,Sven,Tariq,Uma,Viktor,Wanda,Yusuf,Zoe
@colours|black,blue,brown,green,grey,pink,purple,red,white,yellow
@cities|Accra,Bergen,Cusco,Dublin,Hanoi,Izmir,Kyoto,Lisbon,Perth,Quito,Riga,Tunis
@countries|Brazil,Canada,Egypt,Finland,Ghana,India,Kenya,Mexico,Norway,Peru,Spain,Vietnam
@pets|Biscuit,Clover,Domino,Fudge,Juno,Maple,Noodle,Pepper,Rocket,Scout,Waffle,Ziggy
@surnames|Abara,Brandt,Costa,Duval,Eriksen,Fujita,Gomez,Haddad,Ivanov,Jensen,Kaplan,Moreno
@drinks|cider,cocoa,coffee,kefir,lemonade,milk,tea,water
@months|January,February,April,June,July,September,October,December

patient|patients|who|Some patients came to a clinic one morning, and each had to wait.
wait in minutes|waited # minutes|did not wait # minutes|waited #less than|waited #longer than|# minutes|500|500,1000
name|is #|is not #|@people
complaint|had #|did not have #|asthma,backache,eczema,hay fever,insomnia,migraine,shingles,vertigo
doctor|saw Doctor #|did not see Doctor #|@surnames
transport|came by #|did not come by #|bicycle,bus,car,ferry,scooter,taxi,train,tram
coat|wore the # coat|did not wear the # coat|@colours

runner|runners|who|Some runners finished a race through the hills.
time in minutes|took # minutes|did not take # minutes|finished #sooner than|finished #later than|# minute~|4100|100,200,300
name|is #|is not #|@people
shirt|wore the # shirt|did not wear the # shirt|@colours
home city|lives in #|does not live in #|@cities
coach|trains with Coach #|does not train with Coach #|@surnames
snack|ate #|did not eat #|almonds,apricots,crackers,dates,figs,grapes,pretzels,raisins

customer|customers|who|Some customers each bought lunch at a sandwich shop.
bill in dollars|paid $#|did not pay $#|paid #less than|paid #more than|$#|450|25,50,75,100
name|is #|is not #|@people
filling|chose #|did not choose #|avocado,chicken,egg,falafel,ham,hummus,salmon,tuna
bread|ordered #|did not order #|brioche,ciabatta,flatbread,focaccia,pita,rye,sourdough,spelt
drink|drank #|did not drink #|@drinks
seat|sat by the #|did not sit by the #|bookcase,counter,door,fireplace,piano,stairs,window

tenant|tenants|who|Some tenants live in one tower, each on a floor of their own.
floor|lives on floor #|does not live on floor #|lives #lower than|lives #higher than|# floor~|100|100,200,300
name|is #|is not #|@people
pet|keeps the #|does not keep the #|cat,dog,ferret,gecko,hamster,parrot,rabbit,tortoise
instrument|plays the #|does not play the #|banjo,cello,clarinet,flute,harp,oboe,trumpet,violin
job|works as a #|does not work as a #|baker,chemist,dentist,florist,nurse,pilot,plumber,tailor
door|has the # door|does not have the # door|@colours

ship|ships|that|Some cargo ships are moored in a harbour.
length in metres|is # metres long|is not # metres long|is #shorter than|is #longer than|# metres|9000|1000,1500,2000
name|is #|is not #|Albatross,Bellatrix,Corsair,Dauntless,Equinox,Fortuna,Halcyon,Meridian
cargo|carries #|does not carry #|cement,copper,cotton,grain,rubber,salt,sugar,timber
flag|flies the flag of #|does not fly the flag of #|@countries
captain|sails under Captain #|does not sail under Captain #|@surnames
hull|has the # hull|does not have the # hull|@colours

dog|dogs|that|Some dogs were entered in a village show.
weight in kilograms|weighs # kg|does not weigh # kg|weighs #less than|weighs #more than|# kg|800|50,150,200
name|is #|is not #|@pets
owner|belongs to #|does not belong to #|@people
collar|wears the # collar|does not wear the # collar|@colours
trick|learned to #|did not learn to #|beg,bow,crawl,dance,fetch,sing,spin,wave
toy|plays with the #|does not play with the #|ball,bone,hoop,rope,slipper,sock,stick

painter|painters|who|Some painters each have one picture in a gallery.
year|painted in #|did not paint in #|painted #earlier than|painted #later than|# years|188000|300,400,500,700
name|is #|is not #|@surnames
subject|showed a #|did not show a #|bridge,forest,harbour,lighthouse,market,meadow,waterfall,windmill
medium|worked in #|did not work in #|chalk,charcoal,gouache,ink,oil,pastel,tempera,watercolour
birthplace|was born in #|was not born in #|@cities
frame|chose the # frame|did not choose the # frame|ash,brass,cedar,ebony,oak,pewter,silver,walnut

student|students|who|Some students took part in a science fair.
score|scored # points|did not score # points|scored #less than|scored #more than|# points|5500|300,400,500
name|is #|is not #|@people
topic|studied #|did not study #|bees,comets,crystals,fossils,magnets,rainbows,tides,volcanoes
teacher|was helped by Professor #|was not helped by Professor #|@surnames
poster|made the # poster|did not make the # poster|@colours
room|presented in the #|did not present in the #|annex,canteen,foyer,gym,library,studio,theatre

traveller|travellers|who|Some travellers each booked a holiday abroad.
stay in nights|stays # nights|does not stay # nights|stays #less than|stays #longer than|# night~|300|100,200
name|is #|is not #|@people
country|is going to #|is not going to #|@countries
month|leaves in #|does not leave in #|@months
activity|plans to go #|does not plan to go #|climbing,cycling,diving,fishing,hiking,rafting,sailing,surfing
suitcase|has the # suitcase|does not have the # suitcase|@colours

gardener|gardeners|who|Some gardeners each rent a plot on an allotment.
area in square metres|has # square metres|does not have # square metres|has #less than|has #more than|# square metres|4000|500,1000,2500
name|is #|is not #|@people
vegetable|grows #|does not grow #|beans,beets,carrots,kale,leeks,onions,peas,radishes
flower|planted #|did not plant #|asters,dahlias,irises,lilies,pansies,poppies,roses,tulips
tool|lost the #|did not lose the #|fork,hoe,hose,rake,shears,spade,trowel
shed|owns the # shed|does not own the # shed|@colours

film|films|that|Some films were shown at a festival.
length in minutes|runs for # minutes|does not run for # minutes|is #shorter than|is #longer than|# minutes|8500|500,600,1000
title|is #|is not #|Afterglow,Blue Harbour,Crosswind,Driftwood,Ember Road,Foxglove,Glass Hour,Undertow
genre|is a #|is not a #|biopic,comedy,documentary,musical,mystery,romance,thriller,western
director|was directed by #|was not directed by #|@surnames
location|was shot in #|was not shot in #|@countries
prize|won the prize for #|did not win the prize for #|acting,costumes,editing,lighting,music,sound,writing

baker|bakers|who|Some bakers each brought one cake to a contest.
height in centimetres|made a cake # cm tall|did not make a cake # cm tall|made a cake #shorter than the cake of|made a cake #taller than the cake of|# cm|1000|200,250,300
name|is #|is not #|@people
flavour|used #|did not use #|caramel,cinnamon,coconut,ginger,hazelnut,lemon,mocha,vanilla
topping|added #|did not add #|blueberries,cherries,marzipan,meringue,pecans,sprinkles,toffee
apron|wore the # apron|did not wear the # apron|@colours
home city|comes from #|does not come from #|@cities

climber|climbers|who|Some climbers each reached the top of a different mountain.
height in metres|climbed to # metres|did not climb to # metres|climbed #less high than|climbed #higher than|# metres|240000|10000,15000,25000
name|is #|is not #|@people
month|set out in #|did not set out in #|@months
guide|hired #|did not hire #|@surnames
tent|slept in the # tent|did not sleep in the # tent|@colours
weather|met #|did not meet #|drizzle,fog,frost,hail,sleet,snow,sunshine,thunder

reader|readers|who|Some members of a book club each finished one book.
pages|read # pages|did not read # pages|read #less than|read #more than|# pages|18000|2000,3500,5000
name|is #|is not #|@people
subject|read about #|did not read about #|chess,deserts,glaciers,jazz,pirates,railways,spies,whales
author|picked the book by #|did not pick the book by #|@surnames
drink|sipped #|did not sip #|@drinks
place|sat in the #|did not sit in the #|attic,cellar,garden,hammock,kitchen,park,porch

robot|robots|that|Some robots were built for an engineering contest.
battery life in hours|runs for # hours|does not run for # hours|runs #less than|runs #longer than|# hour~|200|50,100,150
name|is #|is not #|Axle,Bolt,Cog,Dynamo,Gizmo,Piston,Sprocket,Widget
job|can #|cannot #|cook,dig,juggle,knit,paint,sweep,swim,weld
builder|was built by #|was not built by #|@people
material|is made of #|is not made of #|aluminium,bamboo,bronze,cardboard,nylon,plywood,steel,titanium
lamp|has the # lamp|does not have the # lamp|@colours

musician|musicians|who|Some musicians each played a solo at a concert.
age|is # years old|is not # years old|is #younger than|is #older than|# year~|1900|100,200,300,400
name|is #|is not #|@people
instrument|played the #|did not play the #|accordion,bassoon,cello,guitar,harp,marimba,piano,trombone
piece|performed a #|did not perform a #|ballad,fugue,lullaby,nocturne,polka,sonata,tango,waltz
school|studied in #|did not study in #|@cities
scarf|wore the # scarf|did not wear the # scarf|@colours

bidder|bidders|who|Some bidders each won one lot at an auction.
price in dollars|paid $#|did not pay $#|paid #less than|paid #more than|$#|15000|2500,5000,7500
name|is #|is not #|@people
lot|won the #|did not win the #|barometer,clock,globe,lantern,mirror,rug,telescope,vase
origin|bought the lot from #|did not buy the lot from #|@countries
paddle|raised the # paddle|did not raise the # paddle|@colours
agent|was advised by #|was not advised by #|@surnames

train|trains|that|Some trains leave a station one evening, each from a platform of its own.
seats|has # seats|does not have # seats|has #less seating than|has #more seating than|# seats|20000|2000,4000,5000
name|is #|is not #|Arrow,Comet,Falcon,Mistral,Nightjar,Pioneer,Swift,Zephyr
destination|goes to #|does not go to #|Basel,Dijon,Ghent,Graz,Leipzig,Malmo,Turin,Utrecht
driver|is driven by #|is not driven by #|@people
livery|is painted #|is not painted #|@colours
meal|serves #|does not serve #|curry,dumplings,goulash,noodles,paella,pizza,risotto,soup

astronomer|astronomers|who|Some astronomers each discovered one comet.
orbit in years|found the comet with a #-year orbit|did not find the comet with a #-year orbit|found a comet whose orbit is #shorter than that of the comet found by|found a comet whose orbit is #longer than that of the comet found by|# years|2000|300,500,1000
name|is #|is not #|@surnames
constellation|was watching #|was not watching #|Aquila,Cygnus,Draco,Gemini,Lyra,Orion,Pegasus,Taurus
country|works in #|does not work in #|@countries
month|published in #|did not publish in #|@months
drink|stayed awake with #|did not stay awake with #|@drinks

angler|anglers|who|Some anglers each landed one fish on a lake.
weight in kilograms|landed # kg|did not land # kg|landed #less than|landed #more than|# kg|150|25,50,100
name|is #|is not #|@people
fish|caught the #|did not catch the #|bream,carp,catfish,chub,perch,pike,tench,trout
bait|used #|did not use #|bread,cheese,crickets,maggots,minnows,shrimp,sweetcorn,worms
spot|fished by the #|did not fish by the #|boathouse,bridge,dam,island,jetty,reeds,willow
hat|wore the # hat|did not wear the # hat|@colours

horse|horses|that|Some horses are kept at a riding school.
age|is # years old|is not # years old|is #younger than|is #older than|# year~|300|100,200
name|is #|is not #|@pets
rider|is ridden by #|is not ridden by #|@people
treat|likes # best|does not like # best|apples,beets,carrots,melon,mints,oats,pears,turnips
blanket|wears the # blanket|does not wear the # blanket|@colours
birthplace|was born in #|was not born in #|@countries

volunteer|volunteers|who|Some volunteers spent a day cleaning a beach.
bags|filled # bags|did not fill # bags|filled #less than|filled #more than|# bag~|400|100,200,300
name|is #|is not #|@people
find|found the #|did not find the #|anchor,boot,compass,kite,oar,ring,umbrella,whistle
area|worked near the #|did not work near the #|cliffs,dunes,kiosk,lagoon,marina,pier,slipway
gloves|wore the # gloves|did not wear the # gloves|@colours
drink|brought #|did not bring #|@drinks
`;
